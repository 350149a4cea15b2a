// W:ET's movement: the shared steps, with sprinting, ladders, lying prone, leaning and the weapon in hand.
#pragma once

#include "engine/level/movement/movement.hpp"
#include "games/et/movement/held_weapon.hpp"
#include "games/et/movement/move_rules.hpp"
#include "games/et/movement/stance.hpp"

namespace gentity::et {

inline constexpr int standing_view_height = 40;
inline constexpr int crouched_view_height = 16;
inline constexpr int wounded_view_height = -16;
inline constexpr Bounds crouched_box{{-18, -18, -24}, {18, 18, 24}};

// Shares of `PlayerState::speed`.
inline constexpr float running_share = 0.8F;
inline constexpr float sprinting_share = 1.1F;
inline constexpr float crouched_share = 0.25F;

/// The bit of `PlayerState::move_flags` that takes a player's keys and view away until `move_time` runs out.
inline constexpr std::uint32_t locked_flag = 32768;

/// What the server and the player's skills mean for one command.
struct EtMoveOptions {
  MoveOptions shared;
  Edition edition = Edition::v2_60;
  MoveSettings settings;
  int battle_sense = 0;
  bool tireless = false;  ///< The player is on adrenaline, and uses no stamina.
  bool in_limbo = false;
  bool activate_leans = false;
  bool repeats_weapon = true;  ///< A real client's commands name the weapon that it spawned with. A script's need not.
  bool animated = true;        ///< A route's trial moves need no animations, nor the view's axes to the last bit.
};

struct EtMoveResult {
  MoveResult shared;
  int fall_damage = 0;
};

/// The damage of a fatal fall. It is enough to gib any player.
inline constexpr int fatal_fall = 500;
/// The `landing_severity` above which a fall is fatal.
inline constexpr float fatal_severity = 77;

/// Plays a command. It reads nothing but its arguments, so a client can predict with it.
EtMoveResult move_player(const CollisionSpace& space, PlayerState& player, Stance& stance, HeldWeapon& held,
                         const Command& command, const EtMoveOptions& options);

}  // namespace gentity::et
