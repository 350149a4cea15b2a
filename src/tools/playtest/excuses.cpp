#include "tools/playtest/excuses.hpp"

#include <algorithm>
#include <utility>

#include "engine/level/client.hpp"
#include "games/et/engineering/charge.hpp"
#include "gentity/bot_goals.hpp"
#include "gentity/et/guns.hpp"
#include "gentity/et/objectives.hpp"
#include "gentity/et/player.hpp"
#include "nav/geometry.hpp"
#include "plan/standing_spots.hpp"

namespace gentity::playtest {
namespace {

/// How long a sight, a shot or an effect counts as evidence.
constexpr Time evidence_lasts = 3s;
/// An enemy in sight, and the list of goals, are checked again after this long.
constexpr Time check_interval = 1s;
// In units.
constexpr float working_reach = 256;
constexpr float post_reach = 384;
constexpr float approach_reach = 2500;

bool is_et(const Level& level) { return level.map().game() == GameKind::et; }

float distance_from(const Level& level, Entity entity, Vec3 point) {
  return nav::distance_to(plan::bounds_of(level, entity), point);
}

bool is_in_sight(const Level& level, Entity player, Entity target) {
  const Bounds box = plan::bounds_of(level, target);
  const Vec3 middle = center(box);
  return std::ranges::any_of(std::array{middle, Vec3{middle.x, middle.y, box.maxs.z}}, [&](Vec3 point) {
    const Trace line = level.trace({eye_position(level, player), point}, player);
    return line.fraction == 1 || line.entity == target;
  });
}

bool is_hostile(const Level& level, Entity player, Entity other) {
  if (!level.has(other, Trait::damageable) || other == player) return false;
  const Team team = player_team(level, player);
  return !is_player(level, other) || team == Team::free || player_team(level, other) != team;
}

bool is_mounted(const Level& level, Entity player) { return is_et(level) && et::mounted_gun(level, player); }

bool is_firing(const Level& level, Entity player) {
  const WeaponState weapon = player_state_of(level, player).weapon_state;
  return weapon == WeaponState::firing || weapon == WeaponState::reloading ||
         (is_pressing(level, player, PlayerKey::attack) && is_mounted(level, player));
}

bool is_at_its_work(const Level& level, Entity player, const bots::BotStatus& status) {
  const Vec3 origin = player_state_of(level, player).origin;
  if (status.place && length(*status.place - origin) <= working_reach) return true;
  return level.alive(status.goal) &&
         (distance_from(level, status.goal, origin) <= working_reach || is_in_sight(level, player, status.goal));
}

/// Whether the game type or a mod has something to guard or escort where the player is.
bool is_at_a_listed_goal(const Level& level, Entity player) {
  const Vec3 origin = player_state_of(level, player).origin;
  return std::ranges::any_of(bot_goals(level, player), [&](const BotGoal& goal) {
    if (goal.kind != BotGoalKind::guard && goal.kind != BotGoalKind::escort) return false;
    const float reach = goal.radius + working_reach;
    return (level.alive(goal.entity) && distance_from(level, goal.entity, origin) <= reach) ||
           (goal.place && length(*goal.place - origin) <= reach);
  });
}

/// Whether players of W:ET could do anything with the entity. A construction is not linked until it is begun.
bool can_be_guarded(const Level& level, Entity entity) {
  const SharedState& shared = level.shared(entity);
  return (shared.link.linked && shared.contents != 0) ||
         std::ranges::count(et::objectives(level), entity, &et::Objective::entity) > 0;
}

}  // namespace

Excuse claimed_by(bots::Activity activity) {
  switch (activity) {
    case bots::Activity::fighting: return Excuse::fighting;
    case bots::Activity::working: return Excuse::working;
    case bots::Activity::guarding: return Excuse::guarding;
    default: return Excuse::none;
  }
}

Excuse ExcuseJudge::judge(const Level& level, Entity player, const bots::BotStatus& status) {
  Evidence& own = evidence_.at(player.slot);
  if (!is_living(level, player) || (player_state_of(level, player).move_flags & move_flag::following) != 0) {
    own = {};
    return own.excuse = Excuse::dead;
  }
  if (move_type_of(level, player) != MoveType::normal || player_speed(level, player) == 0) {
    return own.excuse = Excuse::not_free;
  }
  gather(level, player, status, own);
  const auto is_recent = [&](Time time) { return level.now() - time <= evidence_lasts; };
  const Excuse claim = claimed_by(status.activity);
  const bool holds = (claim == Excuse::fighting && is_recent(own.saw_enemy) && is_recent(own.traded_fire)) ||
                     (claim == Excuse::working && is_recent(own.had_effect) && is_at_its_work(level, player, status)) ||
                     (claim == Excuse::guarding && guards(level, player, status));
  return own.excuse = holds ? claim : Excuse::none;
}

void ExcuseJudge::gather(const Level& level, Entity player, const bots::BotStatus& status, Evidence& evidence) {
  const Time now = level.now();
  // A surplus of health runs down by 1 at a time, which is no wound.
  const bool was_hurt = std::exchange(evidence.health, level.health(player)) > level.health(player) + 1;
  if (was_hurt || is_firing(level, player)) evidence.traded_fire = now;
  if (status.activity == bots::Activity::fighting && now - evidence.saw_enemy >= check_interval &&
      is_hostile(level, player, status.enemy) && is_in_sight(level, player, status.enemy)) {
    evidence.saw_enemy = now;
  }

  // The bar fills by itself, so only spending it shows work.
  const float charge = is_et(level) ? et::charge_share(level, player) : 0;
  if (std::exchange(evidence.charge, charge) > charge) evidence.had_effect = now;
  if (!level.alive(status.goal)) return;
  const bool is_same_goal = std::exchange(evidence.goal, status.goal) == status.goal;
  const int health = level.health(status.goal);
  const Vec3 origin = level.shared(status.goal).origin;
  const auto* explosive = level.find<et::Charge>(status.goal);
  const int progress = explosive != nullptr ? explosive->progress : 0;
  const bool was_moved = evidence.goal_origin != origin && !is_player(level, status.goal);
  if (is_same_goal && (evidence.goal_health != health || evidence.goal_progress != progress || was_moved)) {
    evidence.had_effect = now;
  }
  evidence.goal_progress = progress;
  evidence.goal_health = health;
  evidence.goal_origin = origin;
}

bool ExcuseJudge::guards(const Level& level, Entity player, const bots::BotStatus& status) {
  Evidence& own = evidence_.at(player.slot);
  if (level.now() - own.checked_goals >= check_interval) {
    own.checked_goals = level.now();
    own.is_at_a_goal = is_at_a_listed_goal(level, player);
  }
  if (own.is_at_a_goal || is_mounted(level, player)) return true;

  // W:ET lists no goals: its bots choose posts on the approaches to what they defend.
  const Entity goal = status.goal;
  if (!is_et(level) || !level.alive(goal) || goal == player || goal == world_entity) return false;
  const Vec3 origin = player_state_of(level, player).origin;
  if (distance_from(level, goal, origin) > approach_reach) return false;
  if (status.place && length(*status.place - origin) > post_reach) return false;
  if (!is_player(level, goal)) return can_be_guarded(level, goal);
  const Excuse theirs = evidence_.at(goal.slot).excuse;
  return theirs == Excuse::working || theirs == Excuse::fighting || et::carries_objective(level, goal) ||
         et::is_wounded(level, goal);
}

}  // namespace gentity::playtest
