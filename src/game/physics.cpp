#include "game/physics.hpp"

#include "game/callbacks.hpp"
#include "game/missile.hpp"
#include "game/turn.hpp"

namespace gentity {
namespace {

constexpr float slowest_bounce = 40;

void bounce(Level& level, Entity self, const Physics& physics, const Trace& hit) {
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

void make_physical(Level& level, Entity entity, const Physics& physics) {
  level.add<Physics>(entity) = physics;
  set_motion(level, entity, Motion::physics);
}

void run_physics(Level& level, Entity self) {
  Record& record = record_of(level, self);
  NetState& net = *record.net;
  if (net.displaced && net.pos.type != TrajectoryType::gravity) {
    net.pos.type = TrajectoryType::gravity;
    net.pos.time = level.now();
  }
  if (net.pos.is_stationary()) return think_if_due(level, self, record);

  const Physics& physics = level.get<Physics>(self);
  SharedState& shared = record.shared;
  const Contents clip_mask = physics.clip_mask != 0 ? physics.clip_mask : mask::dead_solid;
  Trace hit = level.trace({shared.origin, net.pos.position(level.now()), shared.box, clip_mask}, shared.owner);
  if (hit.start_solid) hit.fraction = 0;
  shared.origin = hit.end;
  level.link(self);
  think_if_due(level, self, record);
  if (hit.fraction == 1 || !level.alive(self)) return;

  if ((level.point_contents(shared.origin) & contents::no_drop) == 0) {
    bounce(level, self, physics, hit);
  } else if (!rules_of(level).recall(level, self)) {
    level.free(self);
  }
}

}  // namespace gentity
