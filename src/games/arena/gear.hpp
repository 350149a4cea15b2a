// The numbers by which player states and clients know OpenArena's weapons, powerups and holdables.
#pragma once

#include "gentity/player_state.hpp"

namespace gentity::arena {

namespace weapon {
enum : int {
  none,
  gauntlet,
  machinegun,
  shotgun,
  grenade,
  rocket,
  lightning,
  railgun,
  plasma,
  bfg,
  hook,
  nailgun,
  prox,
  chaingun,
  count
};
}  // namespace weapon

namespace powerup {
enum : int {
  none,
  quad,
  battle_suit,
  haste,
  invisibility,
  regeneration,
  flight,
  red_flag,
  blue_flag,
  neutral_flag,
  scout,
  guard,
  doubler,
  ammo_regen,
  invulnerability,
  count
};
}  // namespace powerup

namespace holdable {
enum : int { none, teleporter, medkit, kamikaze, portal, invulnerability };
}  // namespace holdable

/// A medkit heals to this much above the maximum.
inline constexpr int medkit_surplus = 25;

/// The bits of the `dmflags` setting.
namespace dmflag {
inline constexpr int no_falling_damage = 8;
inline constexpr int no_footsteps = 32;
inline constexpr int instant_weapon_change = 64;
inline constexpr int no_strafe_jumping = 128;
inline constexpr int no_self_damage = 1024;
}  // namespace dmflag

/// The `move_flag` under which weapons and holdables do nothing.
inline constexpr std::uint32_t weapon_lock = 32768;
/// This much ammo or more is never spent.
inline constexpr int endless_ammo = 999;

/// The number of a weapon named as in input scripts, such as "rocket". Throws `InputError` for any other name.
int weapon_number(std::string_view name);
/// `which_weapon` must be the gauntlet or a later weapon.
std::string_view weapon_name(int which_weapon);

inline bool has(const PlayerState& player, int which_powerup) { return player.powerups[which_powerup] != 0ms; }

inline bool owns(const PlayerState& player, int which_weapon) {
  return which_weapon > weapon::none && which_weapon < weapon::count && (player.weapons >> which_weapon & 1) != 0;
}

/// Whether the weapon's ammo is negative. The gauntlet's -1 does not count: as in the stock game, picking one up
/// changes it.
inline bool has_unlimited_ammo(const PlayerState& player, int which_weapon) {
  return which_weapon != weapon::gauntlet && player.ammo.at(which_weapon) < 0;
}

}  // namespace gentity::arena
