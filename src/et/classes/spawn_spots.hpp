// Where players enter the map.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// A part of the world. Each list is in the map's order, and may hold dead handles.
struct SpawnPlaces {
  static constexpr std::string_view part_name = "spawn_places";

  std::vector<Entity> axis_spots;
  std::vector<Entity> allied_spots;
  std::vector<Entity> neutral_spots;
  std::vector<Entity> viewpoints;
  std::vector<Entity> areas;

  void declare(Fields& fields);
};

void declare_spawn_spots(Registry& registry);

/// The team's free, active spot nearest to the first spawn area; failing that, the next best. Null if the map has none.
Entity choose_spawn_spot(Level& level, Team team);

}  // namespace gentity::et
