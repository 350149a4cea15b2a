// The match from frame to frame:
//
//   warm-up --ready--> countdown --restart--> play --the round ends--> intermission --> the next round or map
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// Declares the match's parts, settings and commands.
void declare_match_flow(Registry& registry);

/// Call this as a level begins, before the map's entities spawn.
void begin_match_flow(Level& level);
/// The part of that which a restart within the level repeats, once the state of the old round is gone.
void set_up_round(Level& level);
/// Takes note of who has changed teams or spawned. Call it before the players' frames end.
void note_players(Level& level);
/// Call this after the players' frames have ended.
void advance_match(Level& level);

}  // namespace gentity::et
