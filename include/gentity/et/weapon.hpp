// W:ET's weapons and tools.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace gentity::et {

/// The original's numbers, as commands, `PlayerState::weapon` and `NetState::weapon` hold them. A scope, a fitted
/// silencer or a set-up stand makes another weapon of the same gun.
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
  air_strike,  ///< A bomb or shell; nobody holds it.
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
};
inline constexpr std::size_t weapon_count = 50;

/// The enumerator's name; empty for what nobody holds.
std::string_view name_of(Weapon weapon);
std::optional<Weapon> weapon_named(std::string_view name);

}  // namespace gentity::et
