#include "plan/place.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "nav/no_route.hpp"
#include "plan/entity_names.hpp"
#include "plan/standing_spots.hpp"

namespace gentity::plan {
namespace {

/// A player who is this near to one of the team's spawn points is said to be at the spawn.
constexpr float spawn_radius = 64;

std::string spawn_name(const Level& level, Team team) {
  const bool is_et = level.map().game() == GameKind::et;
  if (team == Team::red) return is_et ? "the Axis spawn" : "the red spawn";
  if (team == Team::blue) return is_et ? "the Allied spawn" : "the blue spawn";
  return "the spawn";
}

std::string as_lua_vector(Vec3 point) {
  return fmt::format("vec({}, {}, {})", to_int(std::round(point.x)), to_int(std::round(point.y)),
                     to_int(std::ceil(point.z)));
}

}  // namespace

Vec3 point_of(const Level& level, const PointOrEntity& target) {
  const auto* entity = std::get_if<Entity>(&target);
  return entity != nullptr ? center(bounds_of(level, *entity)) : std::get<Vec3>(target);
}

Place place_of(const Level& level, Entity player, const PointOrEntity& target) {
  if (const auto* entity = std::get_if<Entity>(&target)) {
    return {place_name(level, *entity), nav::goal_of(level, *entity), spots_at(level, player, *entity)};
  }
  const Vec3 point = std::get<Vec3>(target);
  return {to_string(point), nav::goal_at(level, point), {point}};
}

Departure departure_of(const Level& level, Team team) {
  return {team, nav::spawn_points(level, team), spawn_name(level, team)};
}

Departure departure_of(const Level& level, Entity player) {
  const auto& client = level.get<Client>(player);
  Departure spawn = departure_of(level, client.team);
  if (level.health(player) <= 0) return spawn;
  const Vec3 origin = client.state.origin;
  const bool is_at_spawn =
      std::ranges::any_of(spawn.starts, [&](Vec3 point) { return length(point - origin) < spawn_radius; });
  return {client.team, {origin}, is_at_spawn ? spawn.name : to_string(origin)};
}

std::optional<Way> find_way(const Playthrough& play, const Departure& from, const Place& to) {
  const Ways ways(play.level(), from.team, from.starts, play.trick_jumps);
  if (!to.needs_spot && !ways.leads_to(to.goal)) return std::nullopt;
  for (const Vec3 spot : to.spots) {
    nav::Goal goal = nav::goal_at(play.level(), spot);
    if (auto jumps = ways.jumps_to(goal)) return Way{std::move(*jumps), std::move(goal), spot};
  }
  const std::optional<Vec3> end = to.needs_spot ? std::nullopt : ways.end_of_way(to.goal);
  if (!end) return std::nullopt;
  return Way{ways.jumps_to(to.goal).value_or(std::vector<TrickJump>()), to.goal, *end};
}

NoWay no_way(const Playthrough& play, const Departure& from, const Place& to, const std::string& expected) {
  const Level& level = play.level();
  const Ways ways(level, from.team, from.starts, play.trick_jumps);
  const Vec3 end = to.spots.empty() ? center(to.goal.area) : to.spots.front();
  std::vector<nav::Obstacle> obstacles = ways.obstacles_to(to.goal);
  if (obstacles.empty() && !to.spots.empty()) obstacles = ways.obstacles_to(nav::goal_at(level, end));

  std::vector<std::string> causes;
  std::vector<Entity> entities;
  for (const nav::Obstacle& obstacle : obstacles) {
    causes.push_back(describe(level, obstacle));
    entities.push_back(obstacle.entity);
  }
  if (from.starts.empty()) {
    causes = {"there is no spawn point"};
  } else if (ways.starts_outside_graph()) {
    causes = {"the start is in a place that nobody gets to from a spawn, and the straight line is blocked"};
  } else if (causes.empty()) {
    causes = {std::string(nav::no_route_cause)};
  }
  std::string text = fmt::format("no way from {} to {}: {}", from.name, to.name, joined(causes, ", and "));
  if (const std::optional<Vec3> nearest = ways.nearest_to(end)) {
    text += fmt::format("; if players get there by a trick jump, grant it first, as in grant_jump({}, {})",
                        as_lua_vector(*nearest), as_lua_vector(end));
  }
  return {expected, std::move(text), std::move(entities)};
}

}  // namespace gentity::plan
