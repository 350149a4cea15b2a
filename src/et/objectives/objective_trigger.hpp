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

  Entity target;        ///< The first entity of its `target` name, from 300 ms on.
  Entity rival_target;  ///< The other team's constructible of that name.
  Entity build_indicator;
  Entity blast_indicator;

  void declare(Fields& fields);
};

/// Every class of this folder.
void declare_objectives(Registry& registry);

/// What players know the objective as.
std::string_view objective_name(const Level& level, Entity trigger);

/// Whether the trigger has that team's spawnflag. It can have both.
bool is_defended_by(const Level& level, Entity trigger, Team team);

/// The triggers that reach into the box and have an owner, and as their target a `func_explosive` or nothing.
std::vector<Entity> explosive_objectives_in(const Level& level, const Bounds& box);

/// The trigger of a constructible that the player touches; of several, the last found. Null if there is none.
Entity building_site_at(const Level& level, Entity player);

/// Makes and frees the trigger's indicators, to suit its targets as they are now. A dead handle is ignored.
void update_indicators(Level& level, Entity trigger);

/// Once the map has spawned: tells each constructible its `first_trigger`.
void introduce_triggers(Level& level);

/// One that starts built gets its indicator as it is set up, before its trigger has bound to it.
void indicate_standing_construction(Level& level, Entity constructible);

}  // namespace gentity::et
