// The cycle of elimination, CTF elimination and last man standing: a pause, a respawn with the weapons locked, and
// the round itself, in which the dead stay out.
#pragma once

#include "gentity/arena/rounds.hpp"
#include "gentity/game_type.hpp"

namespace gentity::arena {

/// What a type adds to the cycle. All but `judge` may be null.
struct RoundSteps {
  /// Runs in each frame of a live round, and calls `end_round` once that is decided.
  void (*judge)(Level& level) = nullptr;
  /// The player is about to begin a life ahead of the round.
  void (*prepare)(Level& level, Entity player) = nullptr;
  /// The round has become live. It is announced afterwards.
  void (*begin)(Level& level) = nullptr;
  /// Clients have been told that the round has begun, ended or been put off.
  void (*announce)(Level& level) = nullptr;
  /// Whether a dead player's wait ends with their elimination, given that nobody enters the round now.
  bool (*is_out)(Level& level, Entity player) = nullptr;
  /// A player has been eliminated, or is joining as such.
  void (*eliminated)(Level& level, Entity player, bool on_joining) = nullptr;
};

/// Declares the settings and the state of the cycle.
void declare_round_cycle(Registry& registry);

/// Gives a type the rules and hooks that play it in rounds.
GameType in_rounds(GameType type, const RoundSteps& steps);

/// Ends the live round, and starts the pause before the next.
void end_round(Level& level, const RoundSteps& steps);

/// The words of the log's line for a round that has begun.
std::string start_news(const Level& level);

bool round_time_is_up(const Level& level);
/// Whether it is the last part of the pause, which players spend alive but unarmed.
bool round_is_about_to_start(const Level& level);
/// Changes from each round to the next, and is chosen at random for the first.
bool sides_are_swapped(const Level& level);

}  // namespace gentity::arena
