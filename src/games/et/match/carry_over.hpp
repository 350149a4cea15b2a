// What one level hands on to the next on a server. It all enters the next level as settings and inputs, so a recording
// of that level needs no other.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// The key of `input::Join::user_info` under which a returning player's session comes back.
inline constexpr std::string_view session_key = "session";

/// Give these to the next W:ET level, whether it is a restart or another map. That level drops what does not apply.
std::vector<KeyValue> carried_settings(const Level& level);
/// The player's team, choices, experience, statistics and fire team, as lists of numbers.
std::string session_of(const Level& level, Entity player);

/// As a level begins: drops the progress that was made on another map, or in another game type.
void adopt_progress(Level& level);
/// Puts a joining player on their team, with all that their session holds if the request has a sound one.
void join_with_session(Level& level, Entity player, input::Join request);

/// Sets `g_currentRound`, which map scripts may read.
void set_round(Level& level, int round);
/// Whether players bring their experience into this level or restart.
bool keeps_experience(const Level& level);
void forget_experience(Level& level, Entity player);
/// Sets the configstrings of each team's experience to that of the campaign's earlier maps.
void restore_experience_history(Level& level);

}  // namespace gentity::et
