// TrenchBroom's layers that are marked "omit from export".
#pragma once

#include "engine/content/map_source.hpp"
#include "gentity/game_kind.hpp"

namespace gentity {

/// Drops those layers' world brushes, and gives their entities the key by which the game leaves one out. Those entities
/// keep their numbers, so that marking a layer renumbers nothing.
void leave_out_omitted_layers(MapSource& source, GameKind game, WarningList& warnings);

}  // namespace gentity
