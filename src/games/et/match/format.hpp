// What a stock game type says beyond its `GameType`: how its rounds and maps follow one another.
#pragma once

#include "gentity/game_type.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

/// The `g_gametype` of each stock type.
namespace stock_type {
inline constexpr int objective = 2;
inline constexpr int stopwatch = 3;
inline constexpr int campaign = 4;
inline constexpr int last_man_standing = 5;
inline constexpr int map_voting = 6;
}  // namespace stock_type

struct MatchFormat {
  int number = stock_type::objective;
  bool has_waves = true;       ///< Without waves there are no limited lives, and `GameType::respawn` alone decides.
  bool has_experience = true;  ///< Deeds earn skill points.
  bool has_medals = true;
  bool has_rounds = false;    ///< The match goes on until `settle` sets `RoundState::match_winner`.
  bool ends_on_ready = true;  ///< Ready players end the intermission early.
  /// Whether players bring their experience into this level. By default they do not.
  bool (*keeps_experience)(const Level&) = nullptr;
  /// The intermission begins: counts the round's result into the `MatchProgress`. May be null.
  void (*settle)(Level&) = nullptr;
  /// The intermission is over. By default the server's rotation goes on.
  void (*move_on)(Level&) = nullptr;
};

/// Declares the game type, whose number and `shown_as` are set to the format's.
void add_stock_game_type(Registry& registry, GameType type, const MatchFormat& format);

/// The format of the stock type that the level's game type is shown as. By default that is the objective round.
const MatchFormat& format_of(const Level& level);

}  // namespace gentity::et
