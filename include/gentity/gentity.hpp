// The whole library. Start at `open_level`.
#pragma once

#include "gentity/level.hpp"
#include "gentity/missile.hpp"
#include "gentity/mover.hpp"

namespace gentity {

/// Assembles a level from a map, the map's game and the mods, and spawns the map's entities. Throws `InputError` for
/// unusable options.
Level open_level(const Map& map, const LevelOptions& options = {});

/// The built-in W:ET level: a small objective map, with its script.
Map demo_map();

}  // namespace gentity
