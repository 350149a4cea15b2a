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
  std::vector<Entity> areas;      ///< Those that have registered.
  std::vector<Vec3> area_points;  ///< Where each of them stood then.
  int axis_area = 0;              ///< The teams' default areas, counted from 1; 0 until the script names one.
  int allied_area = 0;

  void declare(Fields& fields);
};

/// A `team_WOLF_objective`.
struct SpawnArea {
  static constexpr std::string_view part_name = "spawn_area";

  std::string description;
  Team owner = Team::free;

  void declare(Fields& fields);
};

void declare_spawn_spots(Registry& registry);

/// The team's free, active spot nearest to an area; failing that, the next best. Null if the map has none. `picked` is
/// the area that the player chose, counted from 1, or 0 for the team's default.
Entity choose_spawn_spot(Level& level, Team team, int picked = 0);

enum class AutoSpawn : std::uint8_t {
  set,
  not_yet,      ///< The area registers 100 ms after it spawns.
  not_an_area,  ///< Another entity's message comes first. The game waits for as long as that entity lasts.
};

/// Makes an area the team's default. `named` is the first entity whose message is the area's description.
AutoSpawn set_auto_spawn(Level& level, Entity named, Team team);

/// Makes a team's spot active if it is `holder`'s, and inactive if not. It does nothing to any other entity.
void hand_spot_to(Level& level, Entity spot, Team holder);

}  // namespace gentity::et
