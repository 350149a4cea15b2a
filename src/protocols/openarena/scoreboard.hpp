// The texts about a match that need what only the server knows: pings, and who is still loading.
#pragma once

#include <array>

#include "gentity/level.hpp"

namespace gentity::server::openarena {

/// In milliseconds, by client.
using Pings = std::array<int, max_clients>;

/// 0 for a client that is loading or spectating.
int score_of(Level& level, int client);

/// The `scores` command: players by rank, then spectators. A command holds some 27 of them; the reader is always one.
std::string scores_command(Level& level, const Pings& pings, int reader);

/// The `tinfo` command: where a team's players are, and how they are doing.
std::string team_info_command(Level& level, Team team);

/// The lines of `games.log` that follow the end of a match.
std::vector<std::string> final_score_lines(Level& level, const Pings& pings);

}  // namespace gentity::server::openarena
