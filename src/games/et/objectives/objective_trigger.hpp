// The volume that names an objective, and marks where to build it or to plant dynamite against it.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

struct ObjectiveTrigger {
  static constexpr std::string_view part_name = "objective_trigger";
  static constexpr std::uint32_t of_the_axis = 1;
  static constexpr std::uint32_t allied = 2;
  static constexpr std::uint32_t shows_override = 4;
  static constexpr std::uint32_t vehicle = 8;
  static constexpr std::uint32_t keeps_dynamite_secret = 128;

  int score = 0;
  std::string override_text;
  std::string short_name;
  int objective_flags = 0;
  std::string icon;
  std::string axis_icon;
  std::string allied_icon;

  Entity target;        ///< The first entity of its `target` name, from 300 ms on.
  Entity rival_target;  ///< The other team's constructible of that name.
  Entity build_indicator;
  Entity blast_indicator;

  void declare(Fields& fields);
};

/// Declares every class of this folder.
void declare_objectives(Registry& registry);

/// The objective triggers that overlap the box, belong to a team, and target a `func_explosive` or nothing.
std::vector<Entity> explosive_objectives_in(const Level& level, const Bounds& box);

/// The objective trigger that the player touches and that targets a constructible; of several, the last. Null if there
/// is none.
Entity construction_trigger_at(const Level& level, Entity player);

/// Spawns or frees the trigger's indicators to match the current state of its targets. A dead handle is ignored.
void update_indicators(Level& level, Entity trigger);

/// Sets each constructible's `first_trigger`, and tells clients of the triggers as their scripts have left them. Call
/// it once the map has spawned.
void assign_first_triggers(Level& level);

/// Spawns the indicator of a constructible that starts built. That happens before its trigger has bound to it.
void indicate_standing_construction(Level& level, Entity constructible);

}  // namespace gentity::et
