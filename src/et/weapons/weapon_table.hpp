// The figures of each weapon that a player can hold.
#pragma once

#include "et/weapons/numbers.hpp"

namespace gentity::et {

/// Weapons of one kind are handled and fired alike.
enum class WeaponKind : std::uint8_t {
  none,
  knife,
  pistol,
  twin_pistols,
  submachine_gun,
  automatic_rifle,
  rifle,
  scoped_rifle,
  machine_gun,
  flamethrower,
  launcher,
  cooked,  ///< Its fuse burns in the hand.
  thrown,
  tool,
};

struct Ammunition {
  int clip = 0;  ///< 0 for a weapon that needs none.
  int most_spare = 0;
  int reload_ms = 0;  ///< With 0 there is no reloading: all that is carried counts as the clip.
  int per_unit = 0;   ///< What one unit of an ammo pack adds.
};

struct WeaponFacts {
  Weapon weapon = Weapon::none;
  std::string_view name;
  WeaponKind kind = WeaponKind::none;
  int delay_ms = 0;  ///< From pressing fire to the first shot.
  int cycle_ms = 0;  ///< From one shot to the next.
  Ammunition ammunition;
  int damage = 0;
  float spread = 0;
  Weapon form_of = Weapon::none;  ///< The gun that it comes with, and whose ammunition it shares.
};

/// A number that is no weapon has `WeaponKind::none`.
const WeaponFacts& facts_of(Weapon weapon);

/// The weapon under which this one's ammunition is counted.
inline Weapon magazine_of(Weapon weapon) {
  const Weapon gun = facts_of(weapon).form_of;
  return gun != Weapon::none ? gun : weapon;
}

}  // namespace gentity::et
