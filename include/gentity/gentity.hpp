// The whole library. Start at `open_level`.
#pragma once

#include "gentity/arena.hpp"
#include "gentity/bot_goals.hpp"
#include "gentity/commands.hpp"
#include "gentity/controller.hpp"
#include "gentity/effects.hpp"
#include "gentity/entities.hpp"
#include "gentity/et/player.hpp"
#include "gentity/extension.hpp"
#include "gentity/game_type.hpp"
#include "gentity/hooks.hpp"
#include "gentity/level.hpp"
#include "gentity/map_builder.hpp"
#include "gentity/match.hpp"
#include "gentity/messages.hpp"
#include "gentity/missile.hpp"
#include "gentity/mover.hpp"
#include "gentity/player.hpp"
#include "gentity/route.hpp"
#include "gentity/server.hpp"
#include "gentity/settings.hpp"
#include "gentity/storage.hpp"
#include "gentity/walker.hpp"

namespace gentity {

/// Assembles a level from a map, the map's game and the mods, and spawns the map's entities. Throws `InputError` for
/// unusable options.
Level open_level(const Map& map, const LevelOptions& options = {});

/// As `open_level`, with no game: for a game of your own. Nobody can join, slots start at 0, and there are no weapons,
/// items or rules. Beside the mods' classes it has Quake 3's movers, triggers and targets.
Level open_bare_level(const Map& map, const LevelOptions& options = {});

/// The built-in W:ET level: a small objective map, with its script, under the edition 2.60.
Map demo_map();

}  // namespace gentity
