#include "et/save_checks.hpp"

#include "core/sound_save.hpp"
#include "et/objectives/constructible.hpp"
#include "et/player.hpp"
#include "et/script/course.hpp"
#include "et/script/runner.hpp"
#include "game/turn.hpp"

namespace gentity::et {
namespace {

void check(const Combatant& combatant) {
  require_sound(std::max(combatant.player_class, combatant.next_class) <= PlayerClass::covert_ops, "class of player");
  require_sound(is_index_or_none(combatant.followed, max_clients), "player");
  for (const int reached : combatant.skill_levels) require_sound(is_index(reached, highest_skill_level + 1), "skill");
}

void check(const Scripted& own, const Script& script) {
  require_sound(is_index_or_none(own.block, script.blocks.size()), "place in the script");
  const std::size_t handlers = own.block >= 0 ? script.blocks[own.block].handlers.size() : 0;
  require_sound(is_index_or_none(own.progress.handler, handlers) && own.progress.action >= 0, "place in the script");
}

void check(const Tracks& tracks) {
  for (const Curve& curve : tracks.curves) {
    const std::size_t count = tracks.curves.size();
    require_sound(is_index_or_none(curve.next, count) && is_index_or_none(curve.previous, count), "spline");
    require_sound(!curve.points.empty(), "spline");
  }
}

void check(const Course& course, const Tracks* tracks) {
  const std::size_t count = tracks != nullptr ? tracks->curves.size() : 0;
  require_sound(is_index_or_none(course.curve, count), "spline");
  require_sound(!course.rear || is_index(course.rear->curve, count), "spline");
}

void check(const Constructible& site) {
  require_sound(site.stages_built >= 0 && site.stages_built <= std::max(site.stage_count(), 1), "stage of building");
  require_sound(site.ruin_models.empty() || site.ruin_models.size() + 1 == site.stage_models.size(),
                "stage of building");
}

}  // namespace

void check_saved(const Level& level, Entity entity) {
  if (const PlayerState* player = level.player_state(entity))
    require_sound(is_index(player->weapon, weapon_count), "weapon");
  if (const auto* combatant = level.find<Combatant>(entity)) check(*combatant);
  const auto* own = level.find<Scripted>(entity);
  require_sound(own != nullptr || !is_scripted(record_of(level, entity)), "place in the script");
  if (own != nullptr) check(*own, script_of(level.map()));
  if (const auto* tracks = level.find<Tracks>(entity)) check(*tracks);
  if (const auto* course = level.find<Course>(entity)) check(*course, level.find<Tracks>(world_entity));
  if (const auto* site = level.find<Constructible>(entity)) check(*site);
}

}  // namespace gentity::et
