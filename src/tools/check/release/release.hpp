// The check before release: what the players of a map's archive would miss, and what does not belong in it.
#pragma once

#include "tools/check/release/asset_finder.hpp"

namespace gentity::check {

/// Throws `InputError`.
void check_release(const MapIndex& index, const PlayerFiles& files, FindingCollector& findings);

/// Follows the files that the game finds by the map's name, and the shaders of the compiled map.
void follow_map_files(const MapIndex& index, const PlayerFiles& files, AssetFinder& finder, FindingCollector& findings);

/// Follows the names in the entities' keys and the script's actions.
void follow_keys_and_actions(const MapIndex& index, AssetFinder& finder);

/// Reports the archive's leftovers, the files that it holds twice, and those that `finder` has found no need for.
void check_members(const MapIndex& index, const PlayerFiles& files, const AssetFinder& finder,
                   FindingCollector& findings);

}  // namespace gentity::check
