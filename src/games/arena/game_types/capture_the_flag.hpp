// Capture the flag as the base of other game types.
#pragma once

#include "games/arena/game_types/flags.hpp"
#include "gentity/bot_goals.hpp"

namespace gentity::arena {

/// What a variant does otherwise. Each function may be null.
struct CtfVariant {
  /// Asked before all else when a player touches a flag.
  bool (*may_touch)(Level&, Entity player, Team colour) = nullptr;
  /// What stands before the client, team and action in the log's lines about players. By default "CTF:".
  std::string (*log_head)(const Level&) = nullptr;
  /// Logs a return that no player and no timer has caused.
  FlagReturnLog log_return = nullptr;
  /// A team has captured, and both flags are back.
  void (*captured)(Level&, Team team) = nullptr;
  /// Whether a team earns the bonus for a kill near its base.
  bool (*defends_base)(const Level&, Team team) = nullptr;
  bool announces_every_taking = false;  ///< Even in a standoff.
};

/// The type's goals for bots. With `defenders`, only the other team attacks, and the defenders can touch no flag.
void add_ctf_goals(const Level& level, Entity bot, std::vector<BotGoal>& goals, std::optional<Team> defenders = {});

/// The type, for a variant to give its own number and names. `declare_flags` must have been called.
GameType capture_the_flag(const CtfVariant& variant = {});

}  // namespace gentity::arena
