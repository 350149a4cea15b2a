// The timing, ammunition and damage of each weapon that a player can hold.
#pragma once

#include "gentity/et/weapon.hpp"
#include "gentity/figures.hpp"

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

enum class ReloadRule : std::uint8_t {
  usual,
  quick,       ///< Light Weapons 2 shortens it.
  when_empty,  ///< The reload key does nothing.
};

struct AmmoInfo {
  int clip = 0;  ///< 0 for a weapon that needs none.
  int most_spare = 0;
  int reload_ms = 0;  ///< With 0 there is no reloading: all that is carried counts as the clip.
  int per_unit = 0;   ///< What one unit of an ammo pack adds.
  ReloadRule reloading = ReloadRule::usual;
};

/// The heat of a gun that overheats. With a limit of 0 it never does.
struct BarrelInfo {
  int heat_per_shot = 0;
  int heat_limit = 0;
  float cooling_per_second = 0;
  int lock_ms = 2000;
};

struct WeaponInfo {
  Weapon weapon = Weapon::none;
  std::string_view name;
  WeaponKind kind = WeaponKind::none;
  int delay_ms = 0;  ///< From pressing fire to the first shot.
  int cycle_ms = 0;  ///< From one shot to the next.
  AmmoInfo ammunition;
  int damage = 0;
  float spread = 0;
  Weapon form_of = Weapon::none;  ///< The gun that it comes with, and whose ammunition it shares.

  // The table fills these in by kind.
  float range = 8192;
  float fall_off = 0;        ///< The share of a bullet's damage that it loses with distance.
  float aim_kick = 0;        ///< What a shot adds to `Inventory::aim_spread`.
  float aim_recovery = 333;  ///< What `Inventory::aim_spread` loses in a second.
  int tap_saving_ms = 0;     ///< How much of the cycle a fresh press of fire skips.
  BarrelInfo barrel;
  float throw_speed = 0;
  int fuse_ms = 0;
  float move_speed = 1;
  std::optional<float> skilled_move_speed;  ///< Only a heavy weapon has one.
};

/// The rows of all weapons by number, which mods tune.
struct WeaponTable {
  static constexpr std::string_view figures_name = "et_weapons";

  std::array<WeaponInfo, weapon_count> rows;

  WeaponTable();
  [[nodiscard]] const WeaponInfo& operator[](Weapon weapon) const {
    const auto number = static_cast<std::size_t>(weapon);
    return rows[number < weapon_count ? number : 0];
  }
  void declare(FigureList& list);
};

/// The weapon's row before any tuning. Use it for a weapon's name, kind and form, and to tell whether it has a clip or
/// is reloaded, which no mod changes. A number that is no weapon gives a row with `WeaponKind::none`.
const WeaponInfo& weapon_info(Weapon weapon);

/// Whether it is a mortar or an MG42 on its stand.
inline bool is_set_up(Weapon weapon) { return weapon == Weapon::set_mortar || weapon == Weapon::set_mg42; }

/// The weapon under which this one's ammunition is counted.
inline Weapon magazine_of(Weapon weapon) {
  const Weapon gun = weapon_info(weapon).form_of;
  return gun != Weapon::none ? gun : weapon;
}

/// The weapon's row as the level's mods have tuned it.
inline const WeaponInfo& tuned_weapon(const Level& level, Weapon weapon) { return figures<WeaponTable>(level)[weapon]; }

/// The ammunition that the weapon shares with its other forms, as the level's mods have tuned it.
inline const AmmoInfo& tuned_ammo(const Level& level, Weapon weapon) {
  return tuned_weapon(level, magazine_of(weapon)).ammunition;
}

/// A mortar fires only when it is set up, so both its forms have the figures of `set_mortar`.
inline constexpr auto mortar_names = std::to_array<std::string_view>({"mortar", "set_mortar"});

}  // namespace gentity::et
