// The traits, timing, ammunition and damage of each weapon that a player can hold.
#pragma once

#include "gentity/et/player.hpp"
#include "gentity/et/weapon.hpp"
#include "gentity/figures.hpp"

namespace gentity::et {

/// The bits of `WeaponInfo::traits`. No mod changes them.
namespace weapon_trait {
// What it is.
inline constexpr std::uint32_t knife = 1U << 0;
inline constexpr std::uint32_t pistol = 1U << 1;
inline constexpr std::uint32_t twin = 1U << 2;
inline constexpr std::uint32_t submachine_gun = 1U << 3;
inline constexpr std::uint32_t rifle = 1U << 4;
inline constexpr std::uint32_t machine_gun = 1U << 5;
inline constexpr std::uint32_t rocket = 1U << 6;
inline constexpr std::uint32_t mortar = 1U << 7;
inline constexpr std::uint32_t rifle_grenade = 1U << 8;
inline constexpr std::uint32_t hand_grenade = 1U << 9;
inline constexpr std::uint32_t thrown = 1U << 10;
inline constexpr std::uint32_t pack = 1U << 11;

// Its form.
inline constexpr std::uint32_t silenced = 1U << 12;
inline constexpr std::uint32_t takes_scope = 1U << 13;
inline constexpr std::uint32_t scoped = 1U << 14;
inline constexpr std::uint32_t carried = 1U << 15;  ///< Its stand is folded.
inline constexpr std::uint32_t set = 1U << 16;      ///< It is on its stand.

// How it is handled.
inline constexpr std::uint32_t semi_automatic = 1U << 17;
inline constexpr std::uint32_t automatic = 1U << 18;
inline constexpr std::uint32_t single_use = 1U << 19;  ///< Clients put it away after each use.
inline constexpr std::uint32_t works_under_water = 1U << 20;
inline constexpr std::uint32_t reloads = 1U << 21;  ///< Without this, all that is carried counts as the clip.
inline constexpr std::uint32_t magazine = 1U << 22;
inline constexpr std::uint32_t fast_reload = 1U << 23;  ///< Light Weapons 2 shortens it.
inline constexpr std::uint32_t reloads_only_empty = 1U << 24;
}  // namespace weapon_trait

/// What a shot does to a covert ops' disguise.
enum class Noise : std::uint8_t { unnoticed, noticed_if_seen, loud };

struct AmmoInfo {
  int clip = 0;  ///< 0 for a weapon that needs no rounds.
  int most_spare = 0;
  int reload_ms = 0;
  int per_unit = 0;  ///< What one unit of an ammo pack adds.
};

/// The magazines that hold a weapon's rounds, each named by a weapon.
struct AmmoSlots {
  Weapon spare = Weapon::none;
  Weapon clip = Weapon::none;
  Weapon second_clip = Weapon::none;  ///< Of the other one of twin pistols.
};

/// The heat of a gun that overheats. With a limit of 0 it never does.
struct BarrelInfo {
  int heat_per_shot = 0;
  int heat_limit = 0;
  float cooling_per_second = 0;
  int lock_ms = 2000;
};

/// What one use costs, as a share of a full charge bar. `reduced` applies from `least_level` of the skill.
struct ChargeCost {
  double usual = 0;
  std::optional<Skill> skill;  ///< Its class's bar is the measure; without one, the user's own.
  int least_level = 0;         ///< With 0, no skill reduces it.
  double reduced = 0;
  bool needs_less_early = false;  ///< The reduced cost is enough in the bar from one level sooner.

  [[nodiscard]] double share_at(int level) const { return least_level != 0 && level >= least_level ? reduced : usual; }
  [[nodiscard]] double needed_at(int level) const {
    return needs_less_early ? std::min(share_at(level), share_at(level + 1)) : share_at(level);
  }
};

/// How a shot turns the view. Each shot draws a share of either strength.
struct RecoilInfo {
  int ms = 0;
  float pitch = 0;
  float yaw = 0;
};

struct WeaponInfo {
  Weapon weapon = Weapon::none;
  std::string_view name;  ///< Empty for what nobody holds.
  std::uint32_t traits = 0;
  int delay_ms = 0;  ///< From pressing fire to the first shot.
  int cycle_ms = 0;  ///< From one shot to the next.
  AmmoInfo ammunition;
  int damage = 0;  ///< Of a bullet.
  float spread = 0;
  Noise noise = Noise::loud;

  Weapon form_of = Weapon::none;    ///< The gun that it comes with, and whose figures of ammunition it shares.
  Weapon alternate = Weapon::none;  ///< The same gun with its attachment fitted or taken off.
  int to_alternate_ms = 0;
  int change_ms = 500;  ///< To change to it from any other weapon.
  AmmoSlots slots;

  float range = 8192;
  float fall_off = 0;       ///< The share of a bullet's damage that it loses with distance.
  float aim_kick = 0;       ///< What a shot adds to `Inventory::aim_spread`.
  double aim_recovery = 0;  ///< What that loses in a second. With 0 the aim is steady again at once.
  int tap_saving_ms = 0;    ///< How much of the cycle a fresh press of fire skips.
  RecoilInfo recoil;
  float slick_push = 0;  ///< The speed at which a shot pushes its shooter back on ice.
  BarrelInfo barrel;
  ChargeCost charge;
  float throw_speed = 0;
  int fuse_ms = 0;  ///< Of a weapon that is lit in the hand.
  float move_speed = 1;
  std::optional<float> skilled_move_speed;  ///< Only a heavy weapon has one.

  /// Whether it has any of these traits.
  [[nodiscard]] constexpr bool is(std::uint32_t any) const { return (traits & any) != 0; }
  [[nodiscard]] constexpr bool is_held() const { return !name.empty(); }
  [[nodiscard]] constexpr bool is_single_pistol() const { return is(weapon_trait::pistol) && !is(weapon_trait::twin); }
};

using WeaponRows = std::array<WeaponInfo, weapon_count>;

/// An edition's rows before any tuning, by weapon.
const WeaponRows& usual_weapon_rows(Edition edition);

/// How far and how fast a mortar turns once it is set up, in degrees.
struct MortarArcs {
  float turn_speed = 60;
  float up = 30;
  float down = 20;
  float sideways = 30;
};

/// The rows of all weapons, which mods tune.
struct WeaponTable {
  static constexpr std::string_view figures_name = "et_weapons";

  WeaponRows rows;
  MortarArcs mortar_arcs;

  explicit WeaponTable(Edition edition) : rows(usual_weapon_rows(edition)) {}
  /// A value that is no weapon gives the row of `Weapon::none`.
  [[nodiscard]] const WeaponInfo& operator[](Weapon weapon) const {
    const auto number = static_cast<std::size_t>(weapon);
    return rows[number < weapon_count ? number : 0];
  }
  /// The row that has the weapon's ammunition, heat and weight, which the forms of one gun share.
  [[nodiscard]] const WeaponInfo& plain_form(Weapon weapon) const {
    const WeaponInfo& row = (*this)[weapon];
    return row.form_of != Weapon::none ? (*this)[row.form_of] : row;
  }
  void declare(FigureList& list);
};

/// The weapon's row in ET: Legacy, before any tuning. Use it for what no edition or mod changes: the name, the forms,
/// what it is, and whether it needs rounds.
const WeaponInfo& weapon_info(Weapon weapon);

/// Whether it is a mortar or a machine gun on its stand.
inline bool is_set_up(Weapon weapon) { return weapon_info(weapon).is(weapon_trait::set); }

/// The plain form of a gun; any other weapon is returned as it is.
inline Weapon magazine_of(Weapon weapon) {
  const Weapon gun = weapon_info(weapon).form_of;
  return gun != Weapon::none ? gun : weapon;
}

/// The other team's version of a weapon; `Weapon::none` if both teams have the same.
Weapon counterpart_of(Weapon weapon);
/// The team's own version of a weapon. Under 2.60 both teams have one knife, rocket, machine gun, mortar and Sten.
Weapon version_for(Edition edition, Team team, Weapon weapon);

/// The weapon's row as the level's mods have tuned it.
inline const WeaponInfo& tuned_weapon(const Level& level, Weapon weapon) { return figures<WeaponTable>(level)[weapon]; }

/// The ammunition that the weapon shares with its other forms, as the level's mods have tuned it.
inline const AmmoInfo& tuned_ammo(const Level& level, Weapon weapon) {
  return figures<WeaponTable>(level).plain_form(weapon).ammunition;
}

}  // namespace gentity::et
