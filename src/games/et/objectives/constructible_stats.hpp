// What structures cost, withstand and are worth.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// What a structure costs to build and is worth. A script may give these to any entity, with `level.add`.
struct ConstructibleStats {
  static constexpr std::string_view part_name = "build_figures";

  float charge_bars = 1;   ///< Per stage.
  float build_points = 0;  ///< Skill points for building a stage, and below for destroying one.
  float destroy_points = 0;
  int health = 100;
  Time duration = 5000ms;  ///< The nominal time to build a stage. One engineer needs half of it.

  void declare(Fields& fields);
};

/// The lowest weapon class at which only a satchel or dynamite destroys a structure.
inline constexpr int satchel_class = 2;

/// The stats of constructible class 1, 2 or 3; empty for another number.
std::optional<ConstructibleStats> stats_of_class(int number);

/// Gives any entity the stats, health and weapon class of class 1, 2 or 3. Another number does nothing.
void set_constructible_class(Level& level, Entity entity, int number);
/// Sets both the full health and the current health.
void set_constructible_health(Level& level, Entity entity, int health);
void set_constructible_weapon_class(Level& level, Entity entity, int weapon_class);

/// Whether only a satchel or dynamite harms the entity.
bool needs_demolition(const Level& level, Entity entity);

/// If the means is an explosive, gives the attacker the structure's points in that weapon's skill.
void reward_destruction(Level& level, Entity structure, Entity attacker, Means means);

}  // namespace gentity::et
