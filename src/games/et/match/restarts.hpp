// How a match gets to its next round or map. A server replaces the level. Without one, a restart happens within the
// level and there is no other map.
#pragma once

#include "games/et/match/match_state.hpp"

namespace gentity::et {

/// These take effect after the present frame, and end a pause.
void request_restart(Level& level, Restart restart);
/// Goes on in the server's rotation or campaign.
void request_next_map(Level& level);
void request_map(Level& level, std::string_view map);

/// All players will be on the other side after the next restart or change of map.
void swap_sides_at_restart(Level& level);

/// Call this at the end of each frame. Returns true while the level is about to be restarted or left.
bool continue_leaving(Level& level);

}  // namespace gentity::et
