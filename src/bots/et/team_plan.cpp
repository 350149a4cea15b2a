#include "bots/et/team_plan.hpp"

#include <limits>
#include <utility>

#include "games/et/classes/spawn_spots.hpp"
#include "games/et/player.hpp"
#include "gentity/bot_goals.hpp"
#include "gentity/et/script.hpp"
#include "nav/geometry.hpp"
#include "plan/search/sorting.hpp"
#include "plan/standing_spots.hpp"

namespace gentity::bots {
namespace {

/// Posts are chosen anew once their front has moved this far.
constexpr float front_drift = 600;
/// Each further bot on a job counts for this much less than the one before.
constexpr int priority_of_a_hand = 15;

// What is added to a bot's distance from a job, in units.
constexpr float cost_of_a_change = 700;
constexpr float cost_of_an_engineer = 4000;  ///< For a job that anyone could do.
constexpr float cost_of_a_second = 256;

nav::Goal goal_at_node(const nav::Graph& graph, nav::NodeId node) { return {nav::around(graph.nodes[node].origin, 1)}; }

/// The team's route to its own ground nearest to the point.
std::optional<nav::Route> route_toward(const TeamGround& ground, Vec3 point) {
  constexpr float farthest = 1000;
  const nav::NodeId node = ground.node_near(point, farthest);
  return node != nav::no_id ? ground.route_to(goal_at_node(ground.navigator().graph(), node)) : std::nullopt;
}

/// Finds a route that keeps off the last stretch of this one and is not much longer. Returns its place that is farthest
/// from this one.
std::optional<Vec3> flank_of(const TeamGround& ground, const nav::Route& route) {
  constexpr float last_stretch = 2000;
  constexpr float shared_end = 300;
  constexpr float width = 128;
  constexpr float least_offset = 400;
  constexpr std::size_t stride = 6;
  const nav::Graph& graph = ground.navigator().graph();
  std::vector<Vec3> usual;
  std::vector<Bounds> watched;
  for (std::size_t step = 0; step < route.edges.size(); step += stride) {
    const Vec3 origin = usual.emplace_back(graph.nodes[graph.edges[route.edges[step]].to].origin);
    const float distance = length(origin - route.end);
    if (distance > shared_end && distance < last_stretch) watched.push_back(nav::around(origin, width));
  }
  if (watched.empty()) return std::nullopt;
  const std::optional<nav::Route> other =
      ground.navigator().route_from_nodes({&route.start, 1}, {nav::around(route.end, 1)}, {.crowded = watched});
  if (!other || other->seconds > 1.5F * route.seconds + 12) return std::nullopt;
  std::optional<Vec3> flank;
  float farthest = least_offset;
  for (const nav::EdgeId id : other->edges) {
    const nav::Node& node = graph.nodes[graph.edges[id].to];
    const float offset =
        length(std::ranges::min(usual, {}, [&](Vec3 at) { return length(at - node.origin); }) - node.origin);
    if (offset <= farthest || graph.edges[id].kind != nav::EdgeKind::walk || node.harmful) continue;
    farthest = offset;
    flank = node.origin;
  }
  return flank;
}

}  // namespace

Front TeamPlan::front_at(const Level& level, const OpenJob& open, const Situation& situation, const TeamPlan& enemy,
                         bool attacks) const {
  const Entity subject = level.alive(open.job.vehicle) ? open.job.vehicle : open.job.subject;
  const int versions = ground.version() + enemy.ground.version();
  const auto is_current = [&](const Front& known) {
    return known.subject == subject && known.ground_versions == versions &&
           length(known.point - open.site.point) < front_drift;
  };
  for (const std::vector<Front>* known : {&fronts_, &given_up_}) {
    if (const auto found = std::ranges::find_if(*known, is_current); found != known->end()) return *found;
  }
  constexpr float never = 1000;
  const std::optional<nav::Route> own = route_toward(ground, open.site.point);
  const std::optional<nav::Route> approach = route_toward(enemy.ground, open.site.point);
  const std::span<const Vec3> points = approach ? approach->points : std::span<const Vec3>();
  return {
      .subject = subject,
      .text = (attacks ? "cover " : "defend ") + name_for_people(level, subject),
      .point = open.site.point,
      .posts = choose_posts(level, ground, {open.site.point, plan::bounds_of(level, subject), points, situation.guns}),
      .flank = attacks && own ? flank_of(ground, *own) : std::nullopt,
      .opened_at = !fronts_.empty() && fronts_.front().subject == subject ? fronts_.front().opened_at : level.now(),
      .seconds = own ? own->seconds : never,
      .enemy_seconds = approach ? approach->seconds : never,
      .ground_versions = versions};
}

/// Not if the attackers have much the shorter way there, or their dynamite can no longer be defused.
bool TeamPlan::can_be_held(const Level& level, const Situation& situation, const Job& job, const Front& front) {
  constexpr float longest_handicap = 8;
  constexpr Time too_late = 7s;
  const auto is_about_to_blow = [&](Entity dynamite) {
    return fuse_left(level, dynamite).value_or(too_late) < too_late &&
           serves(level, job, level.shared(dynamite).origin);
  };
  if (job.kind == JobKind::plant && std::ranges::any_of(situation.dynamite, is_about_to_blow)) return false;
  return job.priority >= urgent_priority || front.seconds < front.enemy_seconds + longest_handicap;
}

void TeamPlan::choose_fronts(const Level& level, const Situation& situation, const TeamPlan& enemy, bool attacks) {
  std::vector<Front> fronts;
  std::vector<Front> given_up;
  attacks_ = attacks;
  const OpenJob* first = nullptr;
  for (const OpenJob* open : (attacks ? jobs : enemy.jobs).main_jobs()) {
    if (attacks && !open->site.has_way) break;
    // Attackers stay together. Defenders split between two of a kind, until one of those is in danger.
    if (first != nullptr && (attacks || !open->site.has_way || open->job.kind != first->job.kind ||
                             open->job.subject == first->job.subject || first->job.priority >= urgent_priority))
      continue;
    Front front = front_at(level, *open, situation, enemy, attacks);
    if (!attacks && !can_be_held(level, situation, open->job, front)) {
      given_up.push_back(std::move(front));
      continue;
    }
    if (first == nullptr) first = open;
    fronts.push_back(std::move(front));
    if (fronts.size() == 2) break;
  }
  given_up_ = std::move(given_up);
  // There is nowhere to fall back to.
  if (fronts.empty() && !given_up_.empty())
    fronts.push_back(
        std::ranges::min(given_up_, {}, [](const Front& front) { return front.seconds - front.enemy_seconds; }));
  // While the map reacts to a deed there may be no job, and the team stays where it is.
  if (fronts.empty() && !fronts_.empty() && level.alive(fronts_.front().subject)) return;
  const bool has_moved = !fronts.empty() && (fronts_.empty() || fronts_.front().point != fronts.front().point ||
                                             fronts_.front().ground_versions != fronts.front().ground_versions);
  fronts_ = std::move(fronts);
  if (has_moved) choose_spawn_area(level);
}

void TeamPlan::choose_spawn_area(const Level& level) {
  spawn_area_ = 0;
  const auto* lists = level.find<et::SpawnLists>(world_entity);
  const std::optional<nav::Route> route = route_toward(ground, fronts_.front().point);
  if (lists == nullptr || !route) return;
  float least = std::numeric_limits<float>::max();
  for (std::size_t i = 0; i < std::min(lists->areas.size(), lists->area_points.size()); ++i) {
    const auto* area = level.find<et::SpawnArea>(lists->areas[i]);
    const float distance = length(lists->area_points[i] - route->points.front());
    if (area == nullptr || area->owner != team_ || !et::is_in_play(level, lists->areas[i]) || distance >= least)
      continue;
    least = distance;
    spawn_area_ = static_cast<int>(i) + 1;
  }
}

std::optional<float> TeamPlan::cost_for(const Level& level, Entity bot, const std::shared_ptr<OpenJob>& open) const {
  const Member& member = members_.at(bot.slot);
  const Job& job = open->job;
  if ((member.excused_from == open && level.now() < member.excused_until) || !is_fit_for(level, job, bot))
    return std::nullopt;
  if (level.now() < member.reserved_until && job.priority <= member.reserved_priority) return std::nullopt;
  float cost = length(level.shared(bot).origin - open->site.point);
  if (job.kind == JobKind::plant) {
    const Time wait = et::charge_needed(level, bot, et::Weapon::dynamite) - et::charge_of(level, bot);
    cost = std::max(cost, to_seconds(wait) * cost_of_a_second);
  }
  if (!needs_engineer(job.kind) && et::is_class(level, bot, et::PlayerClass::engineer)) cost += cost_of_an_engineer;
  return cost + (member.job == open ? 0 : cost_of_a_change);
}

void TeamPlan::assign(const Level& level, std::span<const Entity> bots) {
  std::erase_if(members_, [&](const auto& each) { return std::ranges::count(bots, each.first, &Entity::slot) == 0; });
  for (const Entity bot : bots) members_.try_emplace(bot.slot);

  std::vector<std::pair<int, std::shared_ptr<OpenJob>>> openings;
  for (const std::shared_ptr<OpenJob>& open : jobs.open()) {
    for (int hand = 0; hand < open->job.hands && level.now() >= open->rests_until; ++hand) {
      openings.emplace_back(open->job.priority - (open->job.stand ? 0 : hand * priority_of_a_hand), open);
    }
  }
  plan::sort_stably(openings, [](const auto& opening) { return -opening.first; });

  std::vector<Entity> free(bots.begin(), bots.end());
  std::erase_if(free, [&](Entity bot) {
    Member& member = members_.at(bot.slot);
    const auto own = std::ranges::find(openings, member.job, &std::pair<int, std::shared_ptr<OpenJob>>::second);
    const bool is_called_away = !openings.empty() && openings.front().first >= urgent_priority &&
                                openings.front().second != member.job && cost_for(level, bot, openings.front().second);
    if (!std::exchange(member.has_begun, false) || own == openings.end() || is_called_away) return false;
    openings.erase(own);
    return true;
  });
  for (const auto& [priority, open] : openings) {
    auto best = free.end();
    float least = 0;
    for (auto bot = free.begin(); bot != free.end(); ++bot) {
      const std::optional<float> cost = cost_for(level, *bot, open);
      if (!cost || (best != free.end() && *cost >= least)) continue;
      best = bot;
      least = *cost;
    }
    if (best == free.end()) continue;
    Member& member = members_.at(best->slot);
    member.job = open;
    member.post = nav::no_id;
    free.erase(best);
  }
  for (const Entity bot : free) members_.at(bot.slot).job = nullptr;
}

std::shared_ptr<OpenJob> TeamPlan::job_of(Entity bot) const {
  const auto member = members_.find(bot.slot);
  return member != members_.end() ? member->second.job : nullptr;
}

void TeamPlan::excuse(Entity bot, Time until) {
  Member& member = members_[bot.slot];
  member.excused_from = std::exchange(member.job, nullptr);
  member.excused_until = until;
}

void TeamPlan::reserve(Entity bot, int priority, Time until) {
  Member& member = members_[bot.slot];
  member.reserved_priority = priority;
  member.reserved_until = until;
}

bool TeamPlan::is_claimed(nav::NodeId node, Entity except) const {
  return std::ranges::any_of(members_,
                             [&](const auto& each) { return each.first != except.slot && each.second.post == node; });
}

}  // namespace gentity::bots
