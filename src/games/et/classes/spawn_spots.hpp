// Where players enter the map.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// The map's spawn spots and areas, as a part of the world entity. Each list is in map order, and may hold dead
/// handles.
struct SpawnLists {
  static constexpr std::string_view part_name = "spawn_places";

  std::vector<Entity> axis_spots;
  std::vector<Entity> allied_spots;
  std::vector<Entity> neutral_spots;
  std::vector<Entity> viewpoints;
  std::vector<Entity> areas;      ///< The spawn areas that have registered, 100 ms after they spawned.
  std::vector<Vec3> area_points;  ///< The origin of each area when it registered.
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

void declare_spawn_spots(Registry& registry, Edition edition);

/// The team's unoccupied, active spot nearest to a spawn area, or else the next best; null if the map has none.
/// `picked` is the area that the player chose, counted from 1, or 0 for the team's default. A spot in that area that
/// `player` has requested is preferred.
Entity choose_spawn_spot(Level& level, Team team, int picked = 0, Entity player = {});

/// The spots at which the team's players can spawn now.
std::vector<Entity> usable_spawn_spots(const Level& level, Team team);

/// Requests the spot with this `id` for the player's next spawns; 0 is any. It has no effect in an edition whose spots
/// have no `id`.
void ask_for_spot(Level& level, Entity player, int id);

/// The `id` that the player has requested; 0 for any.
int requested_spot(const Level& level, Entity player);

/// The area at which a player on a team will spawn, counted from 1; 0 if the map has none.
int spawn_area_of(const Level& level, Entity player);

enum class AutoSpawnResult : std::uint8_t {
  set,
  not_yet,      ///< The area registers 100 ms after it spawns.
  not_an_area,  ///< Another entity's message comes first. The game waits for as long as that entity lasts.
};

/// Makes an area the team's default. `named` is the first entity whose message is the area's description.
AutoSpawnResult set_auto_spawn(Level& level, Entity named, Team team);

/// Makes a team's spot active if it is `holder`'s, and inactive if not. It does nothing to any other entity.
void hand_spot_to(Level& level, Entity spot, Team holder);

}  // namespace gentity::et
