// W:ET's rules for who is hurt by what, and how much.
#pragma once

#include "games/et/means.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

/// Something built that only the enemy can harm, and only with a heavy enough weapon.
struct Structure {
  static constexpr std::string_view part_name = "structure";

  int weapon_class = 0;  ///< The lightest that harms it: 0 anything, 1 explosives, 2 satchels, 3 dynamite.

  void declare(Fields& fields) {
    fields.state("weapon_class", weapon_class);
    fields.digest(weapon_class);
  }
};

/// A mover that loses health when it is hit, although it has no script name.
struct Prop {
  static constexpr std::string_view part_name = "prop";

  void declare(Fields& /*fields*/) {}
};

inline constexpr int crushing_damage = 9999;
/// What `kill` and `target_kill` deal.
inline constexpr int killing_damage = 100'000;

/// The spawnflag of a mover that only the enemy's explosives harm.
inline constexpr std::uint32_t explosives_only = 4;

/// The distances between which a bullet that falls off weakens.
inline constexpr float fall_off_start = 1500;
inline constexpr float fall_off_end = 2500;

/// A part of an entity that passes the damage of blasts and missiles on to another.
struct DamageParent {
  static constexpr std::string_view part_name = "damage_parent";

  std::string name;

  void declare(Fields& fields) {
    fields.key("damageparent", name, "The target name of the entity that blasts and missiles hurt in its place.");
  }
};

/// Whether these means count as an explosive. A smoke canister does not; in 2.60, crushing and telefrags do.
bool is_explosive(const Level& level, Means means);

/// What an attacker hears of their hit on a player, with ET: Legacy's numbers.
enum class HitSound : std::uint8_t { none, team_mate, head, body };

HitSound hit_sound_of(const Level& level, Entity victim, const Hit& hit);

/// See `Rules::damage`.
void deal_damage(Level& level, Entity target, Hit hit);

/// See `Rules::blast_damage`.
std::optional<int> blast_damage_to(const Level& level, const Blast& blast, Entity target);

}  // namespace gentity::et
