// What a player carries: weapons, ammunition, and what is picked up and dropped.
#pragma once

#include "games/et/player.hpp"
#include "games/et/weapons/weapon_table.hpp"

namespace gentity::et {

inline constexpr int unlimited_rounds = -1;
inline constexpr float max_aim_spread = 255;

struct Magazine {
  std::int16_t clip = 0;
  std::int16_t spare = 0;
  std::int16_t heat = 0;
  bool rationed = false;  ///< `clip` counts the uses of something that usually costs only charge.

  void declare(Fields& fields);
};

/// The state of a player's weapons, beyond the `PlayerState`'s. It lasts for one life, and through a revive.
struct Inventory {
  static constexpr std::string_view part_name = "arms";

  std::array<Magazine, weapon_count> magazines{};
  Weapon main_weapon = Weapon::none;
  int delay_ms = 0;       ///< The time left until a requested shot is fired.
  int fuse_ms = 0;        ///< What is left of a grenade that is lit in the hand.
  float aim_spread = 0;   ///< How unsteady the aim is, up to `max_aim_spread`.
  bool released = false;  ///< Fire has been let go since the last shot.
  bool zooming = false;   ///< Looking through binoculars.
  bool odd_shot = false;  ///< The flamethrower launches a puff with every second one.
  Vec3 set_up_angles;     ///< The view angles with which a mortar was set up.
  Time next_artillery_call{};
  Time no_change_until{};  ///< The command time before which the weapon cannot be changed.

  [[nodiscard]] Magazine& magazine(Weapon weapon) {
    return magazines.at(static_cast<std::size_t>(magazine_of(weapon)));
  }
  [[nodiscard]] const Magazine& magazine(Weapon weapon) const {
    return magazines.at(static_cast<std::size_t>(magazine_of(weapon)));
  }
  void declare(Fields& fields);
};

inline Weapon held_by(const PlayerState& state) { return static_cast<Weapon>(state.weapon); }

inline bool owns(const PlayerState& state, Weapon weapon) {
  return weapon_info(weapon).kind != WeaponKind::none && (state.weapons >> static_cast<int>(weapon) & 1) != 0;
}

/// Whether each use leaves something behind, and usually costs only charge: a mine, a pack and their like.
bool can_be_rationed(Weapon weapon);
/// Whether each use takes a round from the clip.
bool counts_rounds(const Inventory& inventory, Weapon weapon);
/// As `give_weapon`, for a mod or an input, whose positive count also limits what `can_be_rationed`.
void give_counted_weapon(Level& level, Entity player, Weapon weapon, int rounds);

/// Takes a weapon away with its other forms, or one such form alone.
void remove_weapon(Level& level, Entity player, Weapon weapon);

/// Drops the player's main weapon in front of them, with its ammunition.
void drop_main_weapon(Level& level, Entity player);

/// The weapon of this name. Throws `InputError` if there is none.
Weapon require_weapon(std::string_view name);

}  // namespace gentity::et
