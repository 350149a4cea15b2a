#include "nav/doors.hpp"

#include "engine/level/movers/door.hpp"
#include "engine/level/teams.hpp"
#include "games/et/classes/door.hpp"
#include "games/et/common_keys.hpp"
#include "games/et/entity_state.hpp"

namespace gentity::nav {

bool is_two_position_mover(const Level& level, Entity entity) {
  if (level.find<Mover>(entity) == nullptr) return false;
  const std::string_view classname = level.classname(entity);
  return level.find<Door>(entity) != nullptr || level.find<et::DoorLock>(entity) != nullptr ||
         classname == "func_plat" || classname == "func_button";
}

Volume mover_volume(const Level& level, Entity mover, bool far_end) {
  const auto& travel = level.get<Mover>(mover);
  Volume volume = Volume::of(level.shared(mover));
  (travel.turns ? volume.angles : volume.origin) = far_end ? travel.end : travel.start;
  return volume;
}

bool is_unlocked(const Level& level, Entity mover, Team team) {
  const Entity master = team_master(level, mover);
  const auto* lock = level.find<et::DoorLock>(master);
  return (lock == nullptr || lock->key != et::DoorLock::locked) && et::is_in_play(level, master) &&
         et::allows_team(level, mover, team) && et::allows_team(level, master, team);
}

bool opens_by_key(const Level& level, Entity door, Team team) {
  return level.find<et::DoorLock>(door) != nullptr && is_unlocked(level, door, team);
}

bool opens_directly(const Level& level, Entity door, Team team) {
  const Entity master = team_master(level, door);
  const auto* keys = level.find<Door>(master);
  return (keys != nullptr && keys->opens_on_approach && et::is_in_play(level, master) &&
          et::allows_team(level, master, team)) ||
         opens_by_key(level, door, team);
}

}  // namespace gentity::nav
