#include "engine/level/walker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/level/callbacks.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/movement/ground.hpp"
#include "engine/level/movement/slide.hpp"
#include "engine/level/movers/mover.hpp"
#include "engine/level/physics.hpp"
#include "engine/level/settings.hpp"
#include "engine/level/turn.hpp"
#include "engine/level/write_rules.hpp"

namespace gentity {
namespace {

constexpr int longest_walk_slice_ms = 66;
/// In units, or units per second.
constexpr float largest_walk_value = 1e6F;
/// A walker this near its goal has reached it.
constexpr float goal_tolerance = 0.5F;
/// A walker that covers less than this share of its way is blocked.
constexpr float least_progress = 0.25F;

void require_in_range(Vec3 value, std::string_view name) {
  if (!overlap(grown({}, largest_walk_value), {value, value})) {
    throw CallError(fmt::format("'{}' must be finite, and at most {} on each axis", name, largest_walk_value));
  }
}

Walker& start_walking(Level& level, Entity entity) {
  const SharedState& shared = level.shared(entity);
  require_detached(level, entity);
  const MotionKind motion = record_of(level, entity).motion;
  const bool has_stopped =
      motion == MotionKind::mover && level.find<Mover>(entity) == nullptr && level.net(entity).pos.is_stationary();
  if (entity == world_entity || shared.brush_model != 0 ||
      (motion != MotionKind::none && motion != MotionKind::physics && !has_stopped)) {
    throw CallError(fmt::format("{} cannot walk: it is a player, the world, a brush entity, a missile or a mover",
                                entity_label(level, entity)));
  }
  if (has_stopped) level.net(entity).type = EntityType::general;
  if (level.find<Walker>(entity) == nullptr || motion != MotionKind::physics) {
    make_physical(level, entity, {.clip_mask = mask::player_solid});
    level.net(entity).pos = {.type = TrajectoryType::interpolate, .base = shared.origin};
    level.link(entity);
  }
  level_state(level).event_logger.credit_motion(entity);
  return level.add<Walker>(entity);
}

/// The horizontal velocity that the walker wants for a step of this many seconds.
Vec3 wished_velocity(const Walker& walker, Vec3 origin, float seconds) {
  if (!walker.goal) return walker.wished_velocity;
  const Vec3 way = flat(*walker.goal - origin);
  return normalized(way) * std::min(walker.speed, length(way) / seconds);
}

void walk_on_ground(Move& move, Vec3 wish) {
  PlayerState& body = move.player;
  const Vec3 normal = move.slice.footing.normal;
  body.velocity = {wish.x, wish.y, -dot(wish, normal) / normal.z};
  if (wish == Vec3{}) return;
  step_slide(move, Gravity::off);
  // The walker keeps to the ground over a crest and down a stair.
  body.velocity.z = 0;
  const Trace below = move.sweep(body.origin, body.origin - Vec3{0, 0, step_height});
  if (below.fraction < 1 && !below.all_solid) body.origin = below.end;
}

struct WalkResult {
  std::vector<Entity> bumped;
  Entity obstacle;  ///< What held the walker up, if anything did.
};

/// Moves the walker through the frame with the steps of a player's move, for which it stands in as a `PlayerState`.
WalkResult move_walker(Level& level, Entity self, Walker& walker) {
  const LevelClock& clock = clock_of(level);
  SharedState& shared = level.shared(self);
  NetState& net = level.net(self);
  PlayerState body;
  body.command_time = clock.previous;
  body.origin = shared.origin;
  body.velocity = walker.velocity;
  body.ground = net.ground;
  body.gravity = to_int(settings_of(level).gravity * walker.gravity_scale);

  const Posture posture{shared.box};
  const MoveTuning tuning{longest_walk_slice_ms, posture, posture, posture};
  const MoveOptions options{.pass = {self, shared.owner}, .mask = level.get<PhysicsObject>(self).clip_mask};
  Move move(level_state(level).space, body, {.time = clock.now}, options, tuning);
  WalkResult result;
  while (move.begin_slice()) {
    test_ground(move);
    if (move.slice.footing.walking) {
      const Vec3 wish = wished_velocity(walker, body.origin, move.slice.seconds);
      walk_on_ground(move, wish);
      const Vec3 way = wish * move.slice.seconds;
      const bool is_held_up = dot(body.origin - move.slice.start_origin, way) < least_progress * dot(way, way);
      result.obstacle = is_held_up ? move.sweep(body.origin, body.origin + way).entity : Entity{};
    } else {
      step_slide(move, Gravity::on);
      if (body.origin == move.slice.start_origin &&
          wished_velocity(walker, body.origin, move.slice.seconds) != Vec3{}) {
        if (const Trace here = move.sweep(body.origin, body.origin); here.all_solid) result.obstacle = here.entity;
      }
    }
    test_ground(move);
    move.end_slice();
    for (const Entity other : std::span(move.result.touched).first(move.result.touched_count)) {
      if (std::ranges::find(result.bumped, other) == result.bumped.end()) result.bumped.push_back(other);
    }
  }
  walker.velocity = body.velocity;
  shared.origin = net.pos.base = body.origin;
  net.ground = body.ground;
  net.displaced = false;
  level.link(self);
  return result;
}

}  // namespace

void Walker::declare(Fields& fields) {
  fields.state("velocity", velocity);
  fields.state("gravity_scale", gravity_scale);
  fields.state("wished_velocity", wished_velocity);
  fields.state("goal", goal);
  fields.state("speed", speed);
}

void walk(Level& level, Entity entity, Vec3 velocity) {
  require_in_range(velocity, "velocity");
  Walker& walker = start_walking(level, entity);
  walker.wished_velocity = flat(velocity);
  walker.goal.reset();
}

void walk_toward(Level& level, Entity entity, Vec3 goal, float speed) {
  require_in_range(goal, "goal");
  if (std::isnan(speed) || speed <= 0 || speed > largest_walk_value) {
    throw CallError(fmt::format("'speed' must be above 0 and at most {}, not {}", largest_walk_value, speed));
  }
  Walker& walker = start_walking(level, entity);
  walker.wished_velocity = {};
  walker.goal = goal;
  walker.speed = speed;
}

void leap(Level& level, Entity entity, Vec3 velocity) {
  require_in_range(velocity, "velocity");
  start_walking(level, entity).velocity = velocity;
}

Entity ground_of(const Level& level, Entity entity) {
  if (const PlayerState* player = level.player_state(entity)) return player->ground;
  const NetState* net = level.find_net(entity);
  return net != nullptr ? net->ground : Entity{};
}

void touch_triggers(Level& level, Entity entity) {
  if (level.player_state(entity) != nullptr) throw CallError("a player touches triggers with each command already");
  const Bounds body = level.shared(entity).box + level.shared(entity).origin;
  for (const Entity trigger : level.entities_in(body, contents::trigger)) {
    if (!level.alive(entity)) return;
    if (trigger == entity || !level.alive(trigger)) continue;
    if (level_state(level).space.in_contact(body, level.shared(trigger))) call(level, Callback::touch, trigger, entity);
  }
}

void run_walker(Level& level, Entity self) {
  Walker& walker = level.get<Walker>(self);
  const WalkResult result = move_walker(level, self, walker);
  const bool has_arrived = walker.goal && length(flat(*walker.goal - level.shared(self).origin)) < goal_tolerance;
  if (has_arrived) walker.goal.reset();

  const Entity ground = level.net(self).ground;
  for (const Entity other : result.bumped) {
    if (level.alive(self)) call(level, Callback::touch, other, self);
    if (other != ground && level.alive(other)) call(level, Callback::touch, self, other);
  }
  if (level.alive(self)) touch_triggers(level, self);
  if (level.alive(result.obstacle)) call(level, Callback::blocked, self, result.obstacle);
  if (has_arrived) call(level, Callback::reached, self);
  if (!level.alive(self)) return;
  Record& record = record_of(level, self);
  run_script_and_think(level, self, record);
  // A walker never sleeps, since its ground can go or a trigger come, and `set_origin` has left it stationary.
  if (level.alive(self) && record.motion == MotionKind::physics) record.net->pos.type = TrajectoryType::interpolate;
}

}  // namespace gentity
