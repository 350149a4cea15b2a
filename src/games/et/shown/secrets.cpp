#include "games/et/shown/secrets.hpp"

#include "engine/level/level_access.hpp"
#include "games/et/engineering/landmine.hpp"
#include "games/et/player.hpp"

namespace gentity::et {

bool is_buried_mine(const Level& level, Entity entity) {
  const auto* mine = level.find<Mine>(entity);
  // A mine can be set off by a blast once it is spotted. Contents say nothing, since a map's mine has them at once.
  return mine != nullptr && mine->waiting && !level.has(entity, Trait::damageable);
}

bool sees_buried_mines(const Level& level, Entity player, Team owner) {
  constexpr int trap_awareness = 4;
  const Team team = level.player_state(player) != nullptr ? team_of(level, player) : Team::free;
  if (team != enemy_of(owner)) return team == owner;
  return skill_level(level, player, Skill::battle_sense) >= trap_awareness ||
         (is_class(level, player, PlayerClass::covert_ops) && is_using_binoculars(level, player));
}

}  // namespace gentity::et
