// What structures cost, withstand and are worth.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// What a structure costs to build and is worth. A script may give these to any entity, with `level.add`.
struct BuildFigures {
  static constexpr std::string_view part_name = "build_figures";

  float charge_bars = 1;   ///< Per stage.
  float build_points = 0;  ///< This and the next are skill points.
  float destroy_points = 0;
  int health = 100;
  Time duration = 5000ms;  ///< Nominal: one engineer needs half of it.

  void declare(Fields& fields);
};

/// The weapon class from which it takes an engineer or covert ops to destroy a structure.
inline constexpr int satchel_class = 2;

/// Those of class 1, 2 or 3.
std::optional<BuildFigures> figures_of_class(int number);

/// Gives any entity the figures, health and weapon class of class 1, 2 or 3. Another number does nothing.
void set_constructible_class(Level& level, Entity entity, int number);
/// Both the full health and the present one.
void set_constructible_health(Level& level, Entity entity, int health);
void set_constructible_weapon_class(Level& level, Entity entity, int weapon_class);

/// Whether only a satchel or dynamite harms it.
bool needs_demolition(const Level& level, Entity entity);

/// Gives the structure's points to the attacker, in the skill of the weapon.
void reward_destruction(Level& level, Entity structure, Entity attacker, Means means);

}  // namespace gentity::et
