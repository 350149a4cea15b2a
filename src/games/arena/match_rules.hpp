// OpenArena's side of the match API, and what clients are told of a game type.
#pragma once

#include "gentity/game_type.hpp"

namespace gentity::arena {

// The numbers of the stock game types that clients treat specially.
inline constexpr int stock_single_player = 2;
inline constexpr int stock_team_deathmatch = 3;
inline constexpr int stock_one_flag = 5;
inline constexpr int stock_double_domination = 11;

/// Declares the match rules and the built-in game types.
void declare_game_types(Registry& registry);

/// Throws `InputError` unless one of the types has this number.
void require_game_type(std::span<const GameType> types, int number);

/// The type's word in the `gametype` key of a map entity.
std::string_view map_key_of(const GameType& type);
/// The stock type's number that clients are given as `g_gametype`.
int shown_game_type(const Level& level);
/// The setting from which clients read the score limit that they draw: "fraglimit" or "capturelimit".
std::string_view shown_limit_setting(const Level& level);

}  // namespace gentity::arena
