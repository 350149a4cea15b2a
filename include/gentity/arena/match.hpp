// What game types and mods need of the arena game's match: restarts, the spectators' queue, leaders and scoreboards.
// Each call throws `CallError` in a level of another game.
#pragma once

#include <vector>

#include "gentity/level.hpp"

namespace gentity::arena {

/// Starts the match again after a delay of up to an hour, which clients count down. A server replaces the level, and
/// without one it happens within the level. Returns false if a restart is under way already.
bool restart_match_in(Level& level, Time delay = 0ms);

/// The spectators who wait for a turn to play, longest wait first.
std::vector<Entity> waiting_spectators(const Level& level);
/// How many clients played in the last level, and are still loading this one.
int loading_players(const Level& level);

/// What `show_duel_record` last set. It outlasts a restart and a change of map.
int duel_wins(const Level& level, Entity player);
int duel_losses(const Level& level, Entity player);

/// Null if the team has no leader.
Entity team_leader(const Level& level, Team team);
/// Makes a red or blue player the leader of their team, and tells the team.
void set_team_leader(Level& level, Entity player);

/// Deals the humans who play to the two teams, best first, and restarts the match. It needs a game type with teams.
void shuffle_teams(Level& level);

/// Sends everyone the scoreboard.
void send_scores(Level& level);
/// A level time as clients count it, in ms. Use it for each time in a server command or a configstring.
std::int64_t client_time(const Level& level, Time time);

}  // namespace gentity::arena
