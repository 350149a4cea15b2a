// OpenArena's movement: the shared moves with its own figures, powerups, animations and weapon timing.
#pragma once

#include "game/movement/movement.hpp"

namespace gentity {
class Tuning;
}  // namespace gentity

namespace gentity::arena {

inline constexpr Bounds standing_box{{-15, -15, -24}, {15, 15, 32}};
inline constexpr int standing_view_height = 26;
/// The box of an invulnerable player, once the server has set `move_flag::invulnerability_expanded`.
inline constexpr Bounds invulnerability_box{{-42, -42, -42}, {42, 42, 42}};

struct ArenaMoveOptions {
  MoveOptions shared;
  int dmflags = 0;
  bool gauntlet_hit = false;       ///< The gauntlet found something to strike, before this move.
  const Tuning* tuning = nullptr;  ///< Null without mods.
};

/// Advances `player` to `command.time`.
MoveResult move_player(const Space& space, PlayerState& player, Command command, const ArenaMoveOptions& options);

}  // namespace gentity::arena
