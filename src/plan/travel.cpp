#include "plan/travel.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "engine/level/rules.hpp"
#include "gentity/missile.hpp"
#include "nav/follower.hpp"
#include "plan/entity_names.hpp"
#include "plan/spawning.hpp"

namespace gentity::plan {
namespace {

using WalkStatus = nav::Follower::Status;

/// How long a deed waits for a way: always this long, since a script opens one a little after it says so...
constexpr Time least_wait_for_way = 1s;
/// ...and up to this long while something that is in the way moves.
constexpr Time most_wait_for_way = 30s;
constexpr Time wait_between_searches = 500ms;
/// Far more than it takes to cross any map.
constexpr Time longest_walk = 600s;
constexpr Time longest_braking = 1s;

bool is_moving(const Level& level, Entity entity) {
  const NetState* net = level.find_net(entity);
  return net != nullptr && !(net->pos.is_stationary() && net->apos.is_stationary());
}

/// Lets the follower steer until it stops, or until the walk is `done`, the player is dead or the round is over.
WalkStatus follow(Actor& actor, const nav::Goal& goal, Time until, const std::function<bool()>& done) {
  Playthrough& play = actor.playthrough();
  const Level& level = actor.level();
  const bool was_over = rules_of(level).outcome(level).has_value();
  const auto follower = std::make_shared<nav::Follower>(goal);
  actor.stop();
  actor.controls().steering = follower;
  play.play_until(until - level.now(), [&] {
    return done() || follower->status() != WalkStatus::walking || level.health(actor.self()) <= 0 ||
           (!was_over && rules_of(level).outcome(level));
  });
  actor.stop();
  return follower->status();
}

/// Runs a player who has no route straight to where one starts, or else straight at the goal. Does nothing for a player
/// who is in the graph.
void run_into_graph(Actor& actor, const nav::Goal& goal, Time until, const std::function<bool()>& is_there) {
  const Level& level = actor.level();
  const Ways ways(level, actor.team(), {actor.state().origin}, {});
  const bool is_outside = ways.starts_outside_graph();
  const std::vector<Vec3> entries = ways.ways_into_graph(actor.state().origin);
  const auto entry =
      std::ranges::find_if(entries, [&](Vec3 point) { return Ways(level, actor.team(), {point}, {}).leads_to(goal); });
  if (entry != entries.end()) {
    const nav::Goal near = nav::goal_at(level, *entry);
    actor.run_at(*entry, until - level.now(), [&] { return is_there() || near.contains(actor.state().origin); });
  } else if (is_outside || !entries.empty()) {
    actor.run_at(center(goal.area), until - level.now(), is_there);
  }
}

void walk_leg(Actor& actor, const nav::Goal& goal, const std::string& deed, Time until,
              const std::function<bool()>& done) {
  const Level& level = actor.level();
  const auto is_done = [&] { return done && done(); };
  const auto is_there = [&] { return is_done() || goal.contains(actor.state().origin); };
  if (is_there()) return;
  WalkStatus status = follow(actor, goal, until, is_done);
  // A vehicle or a door can close the way for a while.
  for (Time waited = 0ms; status == WalkStatus::no_route && waited < most_wait_for_way && level.now() < until;
       waited += wait_between_searches) {
    run_into_graph(actor, goal, until, is_there);
    if (is_there()) return;
    actor.playthrough().play_until(wait_between_searches, is_done);
    status = follow(actor, goal, until, is_done);
    if (is_done()) return;
  }
  if (status == WalkStatus::arrived || is_done()) return;
  const std::string_view cause = status == WalkStatus::stuck      ? "got stuck"
                                 : status == WalkStatus::no_route ? "had no way on"
                                 : level.now() >= until           ? "ran out of time"
                                                                  : "stopped";
  actor.fail(deed, fmt::format("the player {} at {}", cause, to_string(actor.state().origin)));
}

}  // namespace

Way require_way(Actor& actor, const Place& place, const std::string& deed) {
  Playthrough& play = actor.playthrough();
  const Level& level = actor.level();
  if (play.travel() == Travel::walk && level.health(actor.self()) <= 0) wait_for_respawn(actor, deed);
  for (Time waited = 0ms;; waited += wait_between_searches) {
    const Departure from = departure_of(level, actor.self());
    if (std::optional<Way> way = find_way(play, from, place)) return std::move(*way);
    if (waited >= least_wait_for_way) {
      const NoWay failure = no_way(play, from, place, actor.expectation_of(deed));
      const bool may_clear =
          std::ranges::any_of(*failure.obstacles, [&](Entity obstacle) { return is_moving(level, obstacle); });
      if (!may_clear || waited >= most_wait_for_way) throw NoWay(failure);
    }
    play.play(wait_between_searches);
  }
}

void walk(Actor& actor, const Way& way, const std::string& deed, std::optional<Time> within,
          const std::function<bool()>& done) {
  const Time until = actor.level().now() + within.value_or(longest_walk);
  for (const TrickJump& jump : way.jumps) {
    walk_leg(actor, nav::goal_at(actor.level(), jump.from), deed, until, done);
    if (done && done()) return;
    actor.go_to(jump.to);
  }
  walk_leg(actor, way.goal, deed, until, done);
}

void travel(Actor& actor, const Place& place, const std::string& deed, std::optional<Vec3> facing) {
  Playthrough& play = actor.playthrough();
  const Way way = require_way(actor, place, deed);
  if (play.travel() == Travel::teleport) return actor.put_at(way.end, facing);
  walk(actor, way, deed);
  play.play_until(longest_braking, [&] { return length(actor.state().velocity) < 1; });
  if (facing) actor.face(*facing);
}

void take_cover(Actor& actor, Entity charge, const std::string& deed) {
  // The margin covers the player's box, and a charge that rolls on.
  constexpr float margin = 80;
  constexpr float search_depth = 512;
  const Level& level = actor.level();
  const auto* missile = level.find<Missile>(charge);
  if (missile == nullptr) return;
  const Vec3 middle = level.shared(charge).origin;
  const float radius = static_cast<float>(missile->splash_radius) + margin;
  const Place cover{"cover", {grown({middle, middle}, radius + search_depth), [=](Vec3 origin) {
                                return length(origin - middle) > radius;
                              }}};
  const std::optional<Way> way = find_way(actor.playthrough(), departure_of(level, actor.self()), cover);
  if (!way) return;
  if (actor.playthrough().travel() == Travel::teleport) return actor.put_at(way->end);
  walk(actor, *way, deed);
}

}  // namespace gentity::plan
