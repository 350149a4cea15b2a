#include "bots/et/job.hpp"

#include "engine/core/text.hpp"
#include "games/et/engineering/engineering.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/queries.hpp"
#include "games/et/weapons/inventory.hpp"
#include "gentity/player.hpp"
#include "nav/geometry.hpp"
#include "plan/escort.hpp"
#include "plan/search/deed.hpp"
#include "plan/search/sorting.hpp"
#include "plan/standing_spots.hpp"

namespace gentity::bots {
namespace {

constexpr std::size_t most_spots = 24;
/// How far from a spot a player may stand.
constexpr float spot_slack = 14;
/// A charge is laid no farther than this from what it is to destroy.
constexpr float charge_distance = 160;
constexpr float firing_distance = 400;
constexpr float pliers_distance = 32;
constexpr float company_distance = 160;

/// Keeps the spots that are better, if any is.
void narrow(std::vector<Vec3>& spots, const std::function<bool(Vec3)>& is_better) {
  std::vector<Vec3> better;
  std::ranges::copy_if(spots, std::back_inserter(better), is_better);
  if (!better.empty()) spots = std::move(better);
}

/// The spots nearest to the subject that have a clear line to it.
std::vector<Vec3> spots_facing(const Level& level, const Job& job, Entity player, const TeamGround& ground,
                               float farthest) {
  constexpr float as_good = 64;
  const Bounds box = plan::bounds_of(level, job.subject);
  std::vector<Vec3> near = ground.spots_in({.area = grown(box, farthest)});
  plan::sort_stably(near, [&](Vec3 spot) { return nav::distance_to(box, spot); });
  std::vector<Vec3> spots;
  for (const Vec3 spot : near) {
    if (spots.size() == most_spots) break;
    if (!spots.empty() && nav::distance_to(box, spot) > nav::distance_to(box, spots.front()) + as_good) break;
    if (plan::has_clear_shot(level, player, spot, job.subject, 0)) spots.push_back(spot);
  }
  return spots.empty() ? ground.spots_in(nav::goal_of(level, job.subject)) : spots;
}

/// The spots in the goal, and if possible those around which it goes on for `spot_slack`.
std::vector<Vec3> spots_within(const nav::Goal& goal, const TeamGround& ground) {
  std::vector<Vec3> spots = ground.spots_in(goal);
  narrow(spots, [&](Vec3 spot) {
    return std::ranges::all_of(std::array{1, 3, 5, 7},
                               [&](int corner) { return goal.contains(spot + nav::compass.at(corner) * spot_slack); });
  });
  return spots;
}

bool is_planted_in_trigger(const Level& level, const Job& job) {
  return job.trigger && et::objective_trigger_of(level, job.subject);
}

/// The best spots for a job that is done standing still. None for a job that any point of its goal will do for.
std::vector<Vec3> spots_for(const Level& level, const Job& job, Entity player, const TeamGround& ground,
                            const nav::Goal& goal) {
  std::vector<Vec3> spots;
  switch (job.kind) {
    case JobKind::plant:
      if (!is_planted_in_trigger(level, job)) return spots_facing(level, job, player, ground, charge_distance);
      spots = spots_within(goal, ground);
      narrow(spots, [&](Vec3 spot) { return plan::drops_into(level, player, spot, job.trigger); });
      return spots;
    case JobKind::build:
      spots = ground.spots_in(goal);
      narrow(spots, [&](Vec3 spot) { return plan::is_clear_of(level, spot, job.subject, spot_slack); });
      narrow(spots, [inner = spots_within(goal, ground)](Vec3 spot) { return std::ranges::count(inner, spot) > 0; });
      return spots;
    case JobKind::bomb:
    case JobKind::satchel: return spots_facing(level, job, player, ground, charge_distance);
    case JobKind::shoot: return spots_facing(level, job, player, ground, firing_distance);
    case JobKind::activate: return spots_facing(level, job, player, ground, 2 * pliers_distance);
    default: return {};
  }
}

nav::Goal goal_at_any(std::vector<Vec3> spots) {
  constexpr Bounds tolerance{{-spot_slack, -spot_slack, -20}, {spot_slack, spot_slack, 20}};
  Bounds area = tolerance + spots.front();
  for (const Vec3 spot : spots) area = merged(area, tolerance + spot);
  return {area, [tolerance, all = std::move(spots)](Vec3 origin) {
            return std::ranges::any_of(all, [&](Vec3 spot) { return overlap(tolerance + spot, {origin, origin}); });
          }};
}

nav::Goal whole_goal_of(const Level& level, const Job& job) {
  const Vec3 origin = level.shared(job.subject).origin;
  switch (job.kind) {
    case JobKind::defuse: return goal_near(origin, pliers_distance);
    case JobKind::repair: return goal_near(origin - nav::up(24), 2 * pliers_distance);
    case JobKind::accompany: return goal_near(origin, company_distance);
    case JobKind::plant: return nav::goal_of(level, is_planted_in_trigger(level, job) ? job.trigger : job.subject);
    default: break;
  }
  nav::Goal goal = nav::goal_of(level, job.place());
  if (job.kind == JobKind::stand) goal.in_passing = false;
  return goal;
}

}  // namespace

bool needs_engineer(JobKind kind) { return kind <= JobKind::repair; }

bool is_fit_for(const Level& level, const Job& job, Entity player) {
  if (!level.alive(job.subject)) return false;
  if (job.stand && std::ranges::count(et::carriers_and_dropped_copies(level, job.stand), player) == 0) return false;
  if (needs_engineer(job.kind)) {
    return et::has_weapon(level, player, job.kind == JobKind::plant ? et::Weapon::dynamite : et::Weapon::pliers);
  }
  switch (job.kind) {
    case JobKind::bomb:
      return et::has_weapon(level, player, et::Weapon::axis_grenade) ||
             et::has_weapon(level, player, et::Weapon::allied_grenade);
    case JobKind::satchel: return et::is_class(level, player, et::PlayerClass::covert_ops);
    case JobKind::take:
    case JobKind::accompany: return !et::carries_objective(level, player);
    case JobKind::touch:
    case JobKind::stand:
    case JobKind::escort: {
      const std::optional<et::PlayerClass> admitted = plan::class_admitted_by(level, job.subject);
      return !admitted || et::is_class(level, player, *admitted);
    }
    default: return true;
  }
}

std::string name_for_people(const Level& level, Entity entity) {
  if (is_player(level, entity)) return std::string(player_name(level, entity));
  if (std::string title = et::objective_title(level, entity); !title.empty()) return title;
  for (const std::string_view name : {et::script_name(level, entity), level.targetname(entity), level.target(entity)}) {
    if (!name.empty()) return in_quotes(name);
  }
  return std::string(level.classname(entity));
}

std::string describe(const Level& level, const Job& job) {
  constexpr auto verbs =
      std::to_array<std::string_view>({"dynamite", "defuse", "build", "repair", "shoot", "bomb", "satchel", "touch",
                                       "stand in", "activate", "escort", "take", "deliver", "accompany"});
  static_assert(verbs.size() == static_cast<std::size_t>(JobKind::accompany) + 1);
  const Entity named = job.kind == JobKind::deliver ? job.stand : job.vehicle;
  return std::string(verbs.at(static_cast<std::size_t>(job.kind))) + ' ' +
         name_for_people(level, level.alive(named) ? named : job.subject);
}

bool serves(const Level& level, const Job& job, Vec3 dynamite) {
  if (is_planted_in_trigger(level, job)) {
    return std::ranges::count(et::explosive_objectives_in(level, et::dynamite_box + dynamite), job.trigger) > 0;
  }
  return nav::distance_to(plan::bounds_of(level, job.subject), dynamite) < 2 * charge_distance;
}

bool is_dynamited(const Level& level, const Situation& situation, const Job& job, Team team) {
  return std::ranges::any_of(situation.dynamite, [&](Entity dynamite) {
    return fuse_left(level, dynamite) && et::team_of(level, dynamite) == team &&
           serves(level, job, level.shared(dynamite).origin);
  });
}

Site site_of(const Level& level, const Job& job, Entity player, const TeamGround& ground,
             std::span<const Vec3> failed) {
  constexpr float too_near = 48;
  const nav::Goal whole = whole_goal_of(level, job);
  std::vector<Vec3> spots = spots_for(level, job, player, ground, whole);
  if (spots.empty()) return {whole, center(whole.area), ground.reaches(whole)};
  narrow(spots, [&](Vec3 spot) {
    return std::ranges::none_of(failed, [&](Vec3 origin) { return length(origin - spot) < too_near; });
  });
  const Vec3 point = std::ranges::min(spots, {}, [&](Vec3 spot) { return length(spot - center(whole.area)); });
  return {goal_at_any(std::move(spots)), point, true};
}

nav::Goal goal_near(Vec3 point, float distance) {
  return {Bounds{{-distance, -distance, -20}, {distance, distance, 48}} + point,
          [=](Vec3 origin) { return nav::flat_distance(origin, point) <= distance; }};
}

}  // namespace gentity::bots
