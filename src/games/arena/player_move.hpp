// OpenArena's movement: the shared moves with its own figures, powerups, animations and weapon timing.
#pragma once

#include "engine/level/movement/movement.hpp"
#include "games/arena/player.hpp"
#include "games/arena/weapons/handling_figures.hpp"

namespace gentity::arena {

inline constexpr int standing_view_height = 26;
inline constexpr Bounds ducked_box{standing_box.mins, {15, 15, 16}};
/// The box of an invulnerable player, once the server has set `move_flag::invulnerability_expanded`.
inline constexpr Bounds invulnerability_box{{-42, -42, -42}, {42, 42, 42}};

struct ArenaMoveOptions {
  MoveOptions shared;
  int dmflags = 0;
  bool gauntlet_hit = false;  ///< The gauntlet found something to strike, before this move.
  const HandlingFigures* handling = &usual_handling;
};

/// The damage of a landing that raised this event.
constexpr int fall_damage(Event event) { return event == Event::fall_far ? 10 : event == Event::fall_medium ? 5 : 0; }

/// Advances `player` to `command.time`.
MoveResult move_player(const CollisionSpace& space, PlayerState& player, Command command,
                       const ArenaMoveOptions& options);

}  // namespace gentity::arena
