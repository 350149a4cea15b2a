// What one level hands on to the next on a server. It enters the next level as settings and inputs, so a recording of
// that level needs no other.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// The key of `input::Join::user_info` under which a returning player's session comes back.
inline constexpr std::string_view session_key = "session";
/// The name under which a level asks its server for the clients who played in the last level and have yet to enter.
inline constexpr std::string_view loading_players_list = "loading_players";

/// Give these to the level that restarts this one.
std::vector<KeyValue> carried_settings(const Level& level);

/// What a player keeps over a restart or a change of map, unless the game type changes.
struct Session {
  Team team = Team::spectator;
  int watching = 0;  ///< A `Watching`.
  int followed = -1;
  int queue_ticket = 0;
  int wins = 0;
  int losses = 0;
  bool leads_team = false;
  int team_task = 0;
};

Session current_session(const Level& level, Entity player);
/// As the value of `session_key`.
std::string session_of(const Level& level, Entity player);
/// Nothing if the text is unsound, or comes from another game type.
std::optional<Session> read_session(const Level& level, std::string_view text);
/// Gives the player all of the session but its team and `followed`, which a spawn depends on or resets.
void restore_session(Level& level, Entity player, const Session& session);

}  // namespace gentity::arena
