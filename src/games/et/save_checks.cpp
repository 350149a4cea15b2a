#include "games/et/save_checks.hpp"

#include "engine/core/save_validation.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/turn.hpp"
#include "games/et/commands/fire_teams.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/player.hpp"
#include "games/et/script/runner.hpp"
#include "games/et/script/scripted_motion.hpp"

namespace gentity::et {
namespace {

void check(const ClientPersistent& persistent) {
  require_valid_save(std::max(persistent.player_class, persistent.next_class) <= PlayerClass::covert_ops,
                     "class of player");
  require_valid_save(is_index_or_none(persistent.followed, max_clients), "player");
  for (const int reached : persistent.skill_levels)
    require_valid_save(is_index(reached, highest_skill_level + 1), "skill");
}

void check(const ScriptInstance& own, const Script& script) {
  require_valid_save(is_index_or_none(own.block, script.blocks.size()), "place in the script");
  const std::size_t handlers = own.block >= 0 ? script.blocks[own.block].handlers.size() : 0;
  require_valid_save(is_index_or_none(own.progress.handler, handlers) && own.progress.action >= 0,
                     "place in the script");
}

void check(const SplineNetwork& tracks) {
  for (const SplineSegment& curve : tracks.curves) {
    const std::size_t count = tracks.curves.size();
    require_valid_save(is_index_or_none(curve.next, count) && is_index_or_none(curve.previous, count), "spline");
    require_valid_save(!curve.points.empty(), "spline");
  }
}

void check(const SplineState& motion, const SplineNetwork* tracks) {
  const std::size_t count = tracks != nullptr ? tracks->curves.size() : 0;
  require_valid_save(is_index_or_none(motion.curve, count), "spline");
  require_valid_save(!motion.rear || is_index(motion.rear->curve, count), "spline");
}

void check(const Constructible& site) {
  require_valid_save(site.stages_built >= 0 && site.stages_built <= std::max(site.stage_count(), 1),
                     "stage of building");
  require_valid_save(site.ruin_models.empty() || site.ruin_models.size() + 1 == site.stage_models.size(),
                     "stage of building");
}

void check(const Level& level, const FireTeams& fire_teams) {
  const auto is_present = [&](Entity member) { return is_player(level, member); };
  for (const FireTeam& group : fire_teams.places) {
    require_valid_save(group.members.size() <= fire_team_size && std::ranges::all_of(group.members, is_present) &&
                           is_index(group.name, fire_teams_per_team),
                       "fire team");
  }
}

}  // namespace

void check_saved(const Level& level, Entity entity) {
  if (const PlayerState* player = level.player_state(entity))
    require_valid_save(is_index(player->weapon, weapon_count), "weapon");
  if (const auto* persistent = level.find<ClientPersistent>(entity)) check(*persistent);
  const auto* own = level.find<ScriptInstance>(entity);
  require_valid_save(own != nullptr || !is_scripted(record_of(level, entity)), "place in the script");
  if (own != nullptr) check(*own, script_of(level.map()));
  if (const auto* fire_teams = level.find<FireTeams>(entity)) check(level, *fire_teams);
  if (const auto* tracks = level.find<SplineNetwork>(entity)) check(*tracks);
  if (const auto* motion = level.find<SplineState>(entity)) check(*motion, level.find<SplineNetwork>(world_entity));
  if (const auto* site = level.find<Constructible>(entity)) check(*site);
}

}  // namespace gentity::et
