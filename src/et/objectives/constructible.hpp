// What engineers build, and what a script can do to it.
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

/// Every class of this folder: func_constructible, func_brushmodel, func_explosive, target_explosion, target_effect,
/// trigger_objective_info and the indicators.
void declare_objectives(Registry& registry);

bool is_constructible(const Level& level, Entity entity);

/// Gives any entity the figures, health and weapon class of class 1, 2 or 3. Returns false for another number.
bool set_constructible_class(Level& level, Entity entity, int number);
/// Both the full health and the present one.
void set_constructible_health(Level& level, Entity entity, int health);
void set_constructible_weapon_class(Level& level, Entity entity, int weapon_class);

/// Finishes a constructible with no builder, at full health, and raises `built`.
void construct(Level& level, Entity constructible);

/// Destroys a constructible, or its latest stage if it has `desstages`. Only in that case is an event raised.
void demolish(Level& level, Entity constructible, Entity attacker);

/// Gives the entity the brushes of the `func_brushmodel` of that name, and does not relink it. Returns false if there
/// is none.
bool take_brush_model(Level& level, Entity entity, std::string_view name);

}  // namespace gentity::et
