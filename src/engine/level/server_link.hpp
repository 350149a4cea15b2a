// What a game's rules ask of the server, beyond gentity/server.hpp. Each read is recorded as an `input::Answer`.
#pragma once

#include <array>

#include "gentity/level.hpp"

namespace gentity {

/// The console command by which a server goes on to what follows the present level.
inline constexpr std::string_view next_map_command = "map_next";

[[nodiscard]] bool is_hosted(const Level& level);
/// In milliseconds, by client. All are 0 without a server.
[[nodiscard]] std::array<int, max_clients> client_pings(const Level& level);
/// The maps that the server could change to, sorted and in lower case. Empty without a server.
[[nodiscard]] std::vector<std::string> installed_maps(const Level& level);
/// The short names of its campaigns, likewise.
[[nodiscard]] std::vector<std::string> installed_campaigns(const Level& level);
/// What the server has under a name that the game and its protocol agree on. Empty without a server.
[[nodiscard]] std::vector<std::string> server_list(const Level& level, std::string_view name);

/// As `kick`, and the server refuses the player for this long.
void kick_and_ban(Level& level, Entity player, std::string_view reason, std::chrono::seconds term);
/// Asks the server to go on with its rotation or its campaign, after this frame.
void next_map(Level& level);

}  // namespace gentity
