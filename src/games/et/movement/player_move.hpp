// W:ET's movement: the shared steps, with sprinting, ladders, lying prone and leaning.
#pragma once

#include "engine/level/movement/movement.hpp"
#include "games/et/movement/stance.hpp"

namespace gentity::et {

inline constexpr int standing_view_height = 40;
inline constexpr Bounds crouched_box{{-18, -18, -24}, {18, 18, 24}};
/// The share of `PlayerState::speed` that a player has without sprinting.
inline constexpr float running_share = 0.8F;

/// The bit of `PlayerState::move_flags` that takes a player's keys away until `move_time` runs out.
inline constexpr std::uint32_t locked_flag = 32768;

/// What weapons, skills and guns mean for one command.
struct EtMoveOptions {
  MoveOptions shared;
  float speed_scale = 1;      ///< The share of the speed that the weapon in hand leaves.
  int stamina_gain = 500;     ///< Stamina regained in a second.
  bool tireless = false;      ///< The player is on adrenaline, and uses no stamina.
  bool rooted = false;        ///< Behind a set-up mortar: the keys do nothing.
  bool must_stay_up = false;  ///< A panzerfaust is about to fire.
};

struct EtMoveResult {
  MoveResult shared;
  int fall_damage = 0;
};

/// The damage of a fatal fall. It is enough to gib any player.
inline constexpr int fatal_fall = 500;
/// The `landing_severity` above which a fall is fatal.
inline constexpr float fatal_severity = 77;

EtMoveResult move_player(const CollisionSpace& space, PlayerState& player, Stance& stance, const Command& command,
                         const EtMoveOptions& options);

}  // namespace gentity::et
