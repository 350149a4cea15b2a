#include "nav/goal.hpp"

#include <algorithm>

#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "nav/geometry.hpp"
#include "nav/survey.hpp"

namespace gentity::nav {
namespace {

constexpr float point_tolerance = 12;
/// How far from a solid thing a player's body may be, to be within arm's reach of it.
constexpr float arms_reach = 40;

/// The team whose spawn point this class is; `Team::free` for anyone's, and nothing for any other class.
std::optional<Team> spawn_team(std::string_view classname) {
  if (classname == "team_CTF_redspawn" || classname == "team_CTF_redplayer") return Team::red;
  if (classname == "team_CTF_bluespawn" || classname == "team_CTF_blueplayer") return Team::blue;
  const bool is_anyones = classname == "info_player_deathmatch" || classname == "info_player_start" ||
                          classname == "info_player_checkpoint";
  return is_anyones ? std::optional(Team::free) : std::nullopt;
}

/// Tests origins against a copy of an entity's brushes. The map keeps the geometry alive.
std::function<bool(Vec3)> touches(const Level& level, const SharedState& shared, const Bounds& body) {
  return [map = level.map(), &world = space_of(level).world(), shared, body](Vec3 origin) {
    const PlacedModel model{shared.brush_model, shared.origin, shared.angles};
    return model.model == 0 || world.trace({.box = body + origin, .mask = mask::all}, model).start_solid;
  };
}

}  // namespace

Goal goal_at(const Level& level, Vec3 point) {
  const Movement movement = movement_of(level);
  const auto trace = [&](Vec3 from, Vec3 to) {
    return level.trace(
        {.start = from, .end = to, .box = movement.box(true), .mask = mask::dead_solid, .capsule = movement.capsule()});
  };
  Vec3 origin = free_origin_near(point, [&](Vec3 place) { return !trace(place, place).all_solid; });
  // A long trace can slip past a ledge that holds a player by its very edge.
  const bool stands = trace(origin, origin - up(0.25F)).plane.normal.z >= least_walkable_normal;
  if (!stands && (level.point_contents(origin) & mask::liquid) == 0) {
    Sweep fall{.start = origin,
               .end = origin - up(4096),
               .box = movement.box(true),
               .mask = mask::dead_solid | mask::liquid,
               .capsule = movement.capsule()};
    Trace floor = level.trace(fall);
    // A player floats with the eyes just above the surface, or wades.
    if (floor.start_solid || (floor.contents & mask::liquid) != 0)
      floor = trace(floor.end, floor.end - up(movement.floating_depth()));
    if (floor.end.z > fall.end.z) origin = floor.end;
  }
  return {.area = Bounds{{-point_tolerance, -point_tolerance, -20}, {point_tolerance, point_tolerance, 20}} + origin};
}

Goal goal_of(const Level& level, Entity entity) {
  const SharedState& shared = level.shared(entity);
  const NetState* net = level.find_net(entity);
  if (net != nullptr && net->type == EntityType::item) {
    return {.area = grown(rules_of(level).constants.item_reach + shared.origin, -2), .in_passing = true};
  }
  if (shared.box == Bounds{}) return goal_at(level, shared.origin);
  const Movement movement = movement_of(level);
  const Bounds bounds = Volume::of(shared).bounds();
  // A `func_invisible_user` is a trigger only to the activate key, and is often too small to stand in.
  if (shared.contents == contents::trigger && level.classname(entity) != "func_invisible_user") {
    const Bounds body = grown(movement.box(false), -2);
    return {.area = origins_touching(bounds, body), .accepts = touches(level, shared, body), .in_passing = true};
  }
  // A wall between the player and the thing puts it out of reach.
  const Bounds arms = grown(movement.box(false), arms_reach);
  const auto is_near = [near = touches(level, shared, arms), map = level.map(), bounds,
                        eye = movement.eye_height()](Vec3 origin) {
    const auto sees_from = [&](Vec3 from) {
      return overlap(bounds, around(map.trace({.start = from, .end = nearest_in(bounds, from)}).end, 8));
    };
    return near(origin) && (sees_from(origin + up(eye)) || sees_from(origin));
  };
  return {.area = origins_touching(bounds, arms), .accepts = is_near};
}

bool is_spawn_point(const Level& level, Entity entity) { return spawn_team(level.classname(entity)).has_value(); }

std::vector<Entity> spawn_entities(const Level& level, Team team) {
  const bool has_team = team == Team::red || team == Team::blue;
  if (level.map().game() == GameKind::et) {
    std::vector<Entity> spots = et::usable_spawn_spots(level, has_team ? team : Team::red);
    for (const Entity spot : has_team ? std::vector<Entity>() : et::usable_spawn_spots(level, Team::blue)) {
      if (std::ranges::find(spots, spot) == spots.end()) spots.push_back(spot);
    }
    return spots;
  }
  std::vector<Entity> all = level.entities();
  std::erase_if(all, [&](Entity entity) { return !is_spawn_point(level, entity); });
  if (!has_team) return all;
  const auto team_of = [&](Entity entity) { return *spawn_team(level.classname(entity)); };
  const Team wanted = std::ranges::find(all, team, team_of) != all.end() ? team : Team::free;
  std::erase_if(all, [&](Entity entity) { return team_of(entity) != wanted; });
  return all;
}

std::vector<Vec3> spawn_points(const Level& level, Team team) {
  std::vector<Vec3> points;
  for (const Entity entity : spawn_entities(level, team)) points.push_back(level.shared(entity).origin);
  return points;
}

}  // namespace gentity::nav
