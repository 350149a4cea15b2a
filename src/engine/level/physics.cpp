#include "engine/level/physics.hpp"

#include "engine/level/callbacks.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/missile.hpp"
#include "engine/level/rules.hpp"
#include "engine/level/turn.hpp"
#include "engine/level/walker.hpp"

namespace gentity {
namespace {

constexpr float slowest_bounce = 40;

void bounce(Level& level, Entity self, const PhysicsObject& physics, const Trace& hit) {
  NetState& net = level.net(self);
  net.pos.delta = reflected_velocity(level, net.pos, hit) * physics.bounce;
  if (hit.plane.normal.z > 0 && net.pos.delta.z < slowest_bounce) {
    level.set_origin(self, truncated(hit.end + Vec3{0, 0, 1}));
    net.ground = hit.entity;
    net.displaced = false;
    return;
  }
  net.pos.base = level.shared(self).origin += hit.plane.normal;
  net.pos.time = level.now();
}

}  // namespace

void make_physical(Level& level, Entity entity, const PhysicsObject& physics) {
  level.add<PhysicsObject>(entity) = physics;
  set_motion(level, entity, MotionKind::physics);
}

void run_physics(Level& level, Entity self) {
  if (level.find<Walker>(self) != nullptr) return run_walker(level, self);
  Record& record = record_of(level, self);
  NetState& net = *record.net;
  if (net.displaced && net.pos.type != TrajectoryType::gravity) {
    net.pos.type = TrajectoryType::gravity;
    net.pos.time = level.now();
  }
  if (net.pos.is_stationary()) return run_script_and_think(level, self, record);

  const PhysicsObject& physics = level.get<PhysicsObject>(self);
  SharedState& shared = record.shared;
  const Contents clip_mask = physics.clip_mask != 0 ? physics.clip_mask : rules_of(level).constants.physics_mask;
  Trace hit = level.trace({shared.origin, net.pos.position(level.now()), shared.box, clip_mask}, shared.owner);
  if (hit.start_solid) hit.fraction = 0;
  shared.origin = hit.end;
  level.link(self);
  run_script_and_think(level, self, record);
  if (hit.fraction == 1 || !level.alive(self)) return;

  if ((level.point_contents(shared.origin) & contents::no_drop) == 0) {
    bounce(level, self, physics, hit);
  } else if (!rules_of(level).recall(level, self)) {
    level.free(self);
  }
}

}  // namespace gentity
