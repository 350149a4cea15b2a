#include "tools/explore/spawn_state.hpp"

#include "games/et/classes/spawn_spots.hpp"
#include "games/et/queries.hpp"
#include "games/et/remote_deeds.hpp"
#include "gentity/et/team.hpp"

namespace gentity::explore {
namespace {

TeamSpawns spawns_of(const Level& level, Team team) {
  TeamSpawns spawns{.spots = et::active_spawn_spots(level, team)};
  if (const auto* lists = level.find<et::SpawnLists>(world_entity)) {
    std::ranges::copy_if(lists->areas, std::back_inserter(spawns.areas), [&](Entity entity) {
      const auto* area = level.find<et::SpawnArea>(entity);
      return area != nullptr && area->owner == team && et::is_in_play(level, entity);
    });
  }
  return spawns;
}

}  // namespace

const TeamSpawns& SpawnState::of(Team team) const { return team == et::axis ? axis : allies; }

SpawnState spawn_state_of(const Level& level) { return {spawns_of(level, et::axis), spawns_of(level, et::allies)}; }

}  // namespace gentity::explore
