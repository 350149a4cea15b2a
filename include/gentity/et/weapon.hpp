// W:ET's weapons and tools.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace gentity::et {

/// The numbers that commands, `PlayerState::weapon` and `NetState::weapon` hold: those of 2.60, and after them the
/// weapons that only ET: Legacy has. A scope, a fitted silencer or a set-up stand makes another weapon of the same gun.
enum class Weapon : std::uint8_t {
  none,
  knife,
  luger,
  mp40,
  axis_grenade,
  panzerfaust,
  flamethrower,
  colt,
  thompson,
  allied_grenade,
  sten,
  syringe,
  ammo_pack,
  air_strike,  ///< An artillery shell, or in 2.60 a bomb too; nobody holds it.
  silenced_luger,
  dynamite,
  smoke_trail,  ///< Nobody holds it.
  map_mortar,   ///< Nobody holds it.
  health_pack = 19,
  binoculars,
  pliers,
  smoke_canister,
  k43,
  garand,
  covert_garand,
  landmine,
  satchel,
  detonator,
  smoke_bomb = 30,
  mobile_mg42,
  covert_k43,
  fg42,
  mounted_mg42,  ///< Nobody holds it.
  mortar,
  twin_colts = 37,
  twin_lugers,
  axis_rifle_grenade,
  allied_rifle_grenade,
  silenced_colt,
  scoped_garand,
  scoped_k43,
  scoped_fg42,
  set_mortar,
  adrenaline,
  twin_silenced_colts,
  twin_silenced_lugers,
  set_mg42,
  kabar,
  mobile_browning,
  set_browning,
  axis_mortar,
  set_axis_mortar,
  bazooka,
  mp34,
  aerial_bomb,  ///< Nobody holds it.
};
inline constexpr std::size_t weapon_count = 58;

/// The enumerator's name; empty for what nobody holds.
std::string_view name_of(Weapon weapon);
std::optional<Weapon> weapon_named(std::string_view name);

/// The weapon's number in ET: Legacy's protocol; 0 for a value that is no weapon.
constexpr int legacy_number(Weapon weapon) {
  // ET: Legacy has closed the gaps that 2.60 has at 29 and 36.
  const int number = static_cast<int>(weapon);
  if (number == 29 || number == 36 || number >= static_cast<int>(weapon_count)) return 0;
  return number - (number > 29 ? 1 : 0) - (number > 36 ? 1 : 0);
}

/// The reverse; `Weapon::none` for a number that ET: Legacy does not have.
constexpr Weapon weapon_of_legacy_number(int number) {
  if (number < 0 || number > legacy_number(Weapon::aerial_bomb)) return Weapon::none;
  return static_cast<Weapon>(number + (number >= 29 ? 1 : 0) + (number >= 35 ? 1 : 0));
}

}  // namespace gentity::et
