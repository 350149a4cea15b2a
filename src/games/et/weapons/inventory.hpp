// What a player carries: weapons, ammunition, and what is picked up and dropped.
#pragma once

#include "games/et/player.hpp"
#include "games/et/weapons/weapon_table.hpp"

namespace gentity::et {

inline constexpr int unlimited_rounds = -1;
inline constexpr float max_aim_spread = 255;

/// One slot of ammunition. `WeaponInfo::slots` says which a weapon uses.
struct Magazine {
  std::int16_t clip = 0;
  std::int16_t spare = 0;
  float heat = 0;
  bool rationed = false;  ///< `clip` counts the uses of something that usually costs only charge.

  void declare(Fields& fields);
};

/// What a player sees their own weapon do, with the original's numbers.
enum class WeaponAnimation : std::uint8_t {
  idle,
  second_idle,
  fire,
  second_fire,
  last_shot,
  drop,
  raise,
  reload,
  second_reload,
  fit = 10,  ///< Into the alternate form, and out of it.
  remove,
};

/// What holds or shakes the view, with the original's numbers.
enum class ViewLock : std::uint8_t { none, shaking = 2, gun, medic = 7 };

/// The turning of the view that follows a shot.
struct Recoil {
  Time shot_at{};
  int ms = 0;
  float pitch = 0;
  float yaw = 0;

  void declare(Fields& fields);
};

/// The state of a player's weapons, beyond the `PlayerState`'s. It lasts for one life; a revive keeps what is carried.
/// Its times are command times.
struct Inventory {
  static constexpr std::string_view part_name = "arms";

  /// The magazine of `Weapon::mounted_mg42` has the heat of a mounted gun, whose whole part clients get as `spare`.
  std::array<Magazine, weapon_count> magazines{};
  Weapon main_weapon = Weapon::none;
  Weapon spent_grenade = Weapon::none;  ///< The kind whose last one was thrown. An ammo pack brings it back.
  bool silencer_fitted = false;         ///< These two say in which form a pistol or a rifle is next drawn.
  bool launcher_fitted = false;

  Weapon next_weapon = Weapon::none;  ///< What the latest change was to.
  int animation = 0;                  ///< A `WeaponAnimation`, and `animation_toggle`.
  int delay_ms = 0;                   ///< The time left until a requested shot is fired.
  int fuse_ms = 0;                    ///< What is left of a grenade that is lit in the hand.
  bool cooking = false;               ///< The thrower is holding it back.
  bool released = false;              ///< Fire has been let go since the last shot.
  bool zooming = false;               ///< Looking through binoculars.
  bool odd_shot = false;              ///< The flamethrower launches a puff with every second one.
  int heat_shown = 0;                 ///< Of the gun in use, from 0 to 255.

  float aim_spread = 0;                                  ///< How unsteady the aim is, up to `max_aim_spread`.
  std::optional<std::array<std::uint16_t, 2>> last_aim;  ///< The pitch and yaw of the previous command.
  Recoil recoil;
  Vec3 set_up_angles;  ///< The direction in which a mortar or machine gun was last set up.
  Time scoping_at{};   ///< When a scope was last being raised to the eye.
  Time no_change_until{};
  ViewLock view_lock = ViewLock::none;
  Entity view_lock_entity;  ///< The latest gun or medic.

  [[nodiscard]] Magazine& slot(Weapon name) { return magazines.at(static_cast<std::size_t>(name)); }
  [[nodiscard]] const Magazine& slot(Weapon name) const { return magazines.at(static_cast<std::size_t>(name)); }
  /// The slot of the weapon's plain form.
  [[nodiscard]] Magazine& magazine(Weapon weapon) { return slot(magazine_of(weapon)); }
  [[nodiscard]] const Magazine& magazine(Weapon weapon) const { return slot(magazine_of(weapon)); }
  void declare(Fields& fields);
};

inline Weapon held_by(const PlayerState& state) { return static_cast<Weapon>(state.weapon); }

constexpr std::uint64_t weapon_bit(Weapon weapon) { return std::uint64_t{1} << static_cast<int>(weapon); }

inline bool owns(const PlayerState& state, Weapon weapon) {
  return weapon_info(weapon).is_held() && (state.weapons & weapon_bit(weapon)) != 0;
}

/// Whether each use leaves something behind, and usually costs only charge: a mine, a pack and their like.
bool can_be_rationed(Weapon weapon);
/// Whether each use takes a round from the clip.
bool counts_rounds(const Inventory& inventory, Weapon weapon);
/// All the rounds that the player has for a weapon, loaded and spare; `unlimited_rounds` if it counts none.
int rounds_for(const Level& level, Entity player, Weapon weapon);
/// As `give_weapon`, for a mod or an input, whose positive count also limits what `can_be_rationed`.
void give_counted_weapon(Level& level, Entity player, Weapon weapon, int rounds);

/// Takes a weapon away with its other forms, or one such form alone.
void remove_weapon(Level& level, Entity player, Weapon weapon);

/// Drops the player's main weapon in front of them, with its ammunition.
void drop_main_weapon(Level& level, Entity player);

/// Where a weapon or a pack leaves a player: along the view, but never steeply.
Vec3 toss_direction(const PlayerState& state);

/// The weapon of this name. Throws `InputError` if there is none.
Weapon require_weapon(std::string_view name);

}  // namespace gentity::et
