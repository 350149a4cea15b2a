// What a player carries: weapons, ammunition, and what is picked up and dropped.
#pragma once

#include "et/player.hpp"
#include "et/weapons/weapon_table.hpp"

namespace gentity::et {

inline constexpr int unlimited_rounds = -1;
inline constexpr float most_disturbance = 255;

struct Magazine {
  std::int16_t clip = 0;
  std::int16_t spare = 0;
  std::int16_t heat = 0;

  void declare(Fields& fields);
};

/// The state of a player's weapons, beyond the `PlayerState`'s. It lasts for one life, and through a revive.
struct Arms {
  static constexpr std::string_view part_name = "arms";

  std::array<Magazine, weapon_count> magazines{};
  Weapon main_weapon = Weapon::none;
  int delay_ms = 0;       ///< Until the shot that has been asked for.
  int fuse_ms = 0;        ///< What is left of a grenade that is lit in the hand.
  float disturbance = 0;  ///< Of the aim, up to `most_disturbance`.
  bool released = false;  ///< Fire has been let go since the last shot.
  bool zooming = false;   ///< Looking through binoculars.
  bool odd_shot = false;  ///< The flamethrower launches a puff with every second one.
  Vec3 set_up_angles;     ///< Of a mortar.
  Time next_artillery_call{};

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
  return facts_of(weapon).kind != WeaponKind::none && (state.weapons >> static_cast<int>(weapon) & 1) != 0;
}

/// It lands in front of the player, with its ammunition.
void drop_main_weapon(Level& level, Entity player);

/// Throws `InputError` for a name that is no weapon.
Weapon require_weapon(std::string_view name);

}  // namespace gentity::et
