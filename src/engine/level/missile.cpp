#include "engine/level/missile.hpp"

#include "engine/level/callbacks.hpp"
#include "engine/level/hook_table.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/movers/missile_push.hpp"
#include "engine/level/spawn.hpp"
#include "engine/level/turn.hpp"

namespace gentity {
namespace {

void sleep_if_alone(LevelState& state, Entity self, Record& record, const Missile& missile) {
  const Bounds reach = grown(record.shared.box + record.shared.origin, 1);
  if (!state.setup.sleep || (record.traits & mark::resting) != 0 || state.space.any(reach, {missile.clip_mask})) return;
  record.traits |= mark::resting;
  state.resting.put(self.slot, reach);
  state.flying.erase(self.slot);
}

/// A bounce restarts one unit off the surface. In a narrow gap beside a mover, that would be inside the other side.
void stay_in_gap(Level& level, SharedState& shared, const Missile& missile, const Trace& bounce) {
  const Sweep step{bounce.end, shared.origin, shared.box, missile.clip_mask & ~(contents::body | contents::corpse)};
  const CollisionSpace& space = level_state(level).space;
  if (step.start == step.end || !space.any(grown(shared.box + shared.origin, 1), {step.mask})) return;
  const Trace way = space.trace(step);
  if (way.fraction < 1 && (can_move(level, way.entity) || can_move(level, bounce.entity))) shared.origin = way.end;
}

/// Moves a missile by one frame. Returns false if it vanished into the sky, or a mover ended it.
bool fly(Level& level, Entity self, Record& record, Missile& missile, const SolidMoves& moves) {
  // A missile launched in this frame is not pushed, since the solids may have moved before the launch.
  if (!moves.empty() && missile.launch_time != level.now() && !push_missile(level, self, moves)) return false;

  LevelState& state = level_state(level);
  SharedState& shared = record.shared;
  NetState& net = *record.net;
  const Entity passed = missile.passing ? missile.passing : shared.owner;
  const PassEntity pass{passed, level.alive(passed) ? level.shared(passed).owner : Entity{}};

  Trace hit =
      state.space.trace({shared.origin, net.pos.position(state.clock.now), shared.box, missile.clip_mask}, pass);
  if (hit.start_solid) [[unlikely]] {
    // Only a stationary trace tells which entity the missile is inside.
    const Trace here = state.space.trace({shared.origin, shared.origin, shared.box, missile.clip_mask}, pass);
    if (can_move(level, here.entity)) {
      if (!eject_missile(level, self, here.entity)) return false;
      // The rest of the frame is lost, as in a bounce.
      net.pos.base += shared.origin - net.pos.position(state.clock.now);
      return true;
    }
    if (state.rules.constants.missiles_stop_in_solid) hit = here;
    hit.fraction = 0;
  }
  if (hit.fraction == 1 && net.pos.delta != Vec3{}) net.ground = {};

  const bool at_rest = net.pos.is_stationary() && hit.end == missile.old_origin;
  shared.origin = hit.end;
  if (!at_rest || !shared.link.linked) level.link(self);

  if (hit.fraction == 1) {
    if (at_rest) sleep_if_alone(state, self, record, missile);
  } else if ((hit.surface_flags & surface::no_impact) != 0) {
    state.rules.missile_meets_sky(level, self, hit);
    return false;
  } else {
    state.rules.missile_impact(level, self, hit);
    if (level.alive(self) && record.motion == MotionKind::missile) stay_in_gap(level, shared, missile, hit);
  }
  return true;
}

void check_left_owner(const Level& level, const SharedState& shared, Missile& missile) {
  const Trace here = level.trace({shared.origin, shared.origin, shared.box, missile.clip_mask});
  if (!here.start_solid || here.entity != shared.owner) missile.passing = world_entity;
}

void raise_launch(Level& level, Entity self) {
  if (record_of(level, self).motion == MotionKind::missile)
    raise(level, hook::Launch{self, level.get<Missile>(self).parent});
}

}  // namespace

void Missile::declare(Fields& fields) {
  fields.state("parent", parent, "Who is credited. The missile passes through them.");
  fields.state("passing", passing, "If set, it passes through this instead, and can hit its parent.");
  fields.state("clip_mask", clip_mask, "The contents that stop it.");
  fields.state("bounce", bounce, "0 explodes on contact, 1 keeps its speed, 2 keeps 65%, 3 keeps 35%.");
  fields.state("can_return", can_return, "Once clear of its parent, it passes through nobody.");
  fields.state("damage", damage, "To what it hits.");
  fields.state("splash_damage", splash_damage, "At the middle of its blast.");
  fields.state("splash_radius", splash_radius, "Where the blast's damage has fallen to nothing.");
  fields.state("means", means, "The means of death of a direct hit.");
  fields.state("splash_means", splash_means, "The means of death of the blast.");
  fields.state("launch_time", launch_time, "When it was launched, in ms.");
  fields.state("old_origin", old_origin, "Where its latest turn moved it from.");
}

void launch(Level& level, Entity entity, const Missile& missile, const Trajectory& flight) {
  Missile& launched = level.add<Missile>(entity) = missile;
  launched.launch_time = level.now();
  launched.old_origin = flight.base;

  SharedState& shared = level.shared(entity);
  shared.origin = flight.base;
  shared.owner = missile.parent;
  shared.server_flags |= server_flag::use_current_origin;

  NetState& net = level.net(entity);
  net.type = EntityType::missile;
  net.pos = flight;
  if (missile.bounce == Bounce::elastic || missile.bounce == Bounce::soft) net.flags |= entity_flag::bounce;
  if (missile.bounce == Bounce::half || missile.bounce == Bounce::soft) net.flags |= entity_flag::bounce_half;
  set_motion(level, entity, MotionKind::missile);
  if (!is_hooked<hook::Launch>(level)) return;
  run_when_set_up(level, entity, raise_launch);
  run_late_spawns_if_outermost(level);
}

void explode(Level& level, Entity self) {
  if (level.find<Missile>(self) != nullptr) rules_of(level).explode(level, self);
}

void shift_missile(Level& level, Entity self, Vec3 origin) {
  Trajectory& flight = level.net(self).pos;
  SharedState& shared = level.shared(self);
  flight.base = flight.is_stationary() ? origin : flight.base + (origin - shared.origin);
  shared.origin = origin;
  level.link(self);
}

void move_missile(Level& level, Entity self, const SolidMoves& moves) {
  Record& record = record_of(level, self);
  auto& missile = level.get<Missile>(self);
  missile.old_origin = record.shared.origin;
  if (!rules_of(level).steer_missile(level, self) && !fly(level, self, record, missile, moves)) return;
  if (!level.alive(self) || record.motion != MotionKind::missile) return;
  if (missile.can_return && !missile.passing) check_left_owner(level, record.shared, missile);
  run_script_and_think(level, self, record);
}

Vec3 reflected_velocity(const Level& level, const Trajectory& flight, const Trace& hit) {
  const LevelClock& clock = clock_of(level);
  // The original adds the fraction of the frame to its clock in a float. Early in a level that is followed, rounding
  // included; later it would lose whole milliseconds.
  constexpr Time exact_until{1 << 20};
  const Time rounded_with = clock.previous - clock.start < exact_until ? clock.previous - clock.start : 0ms;
  const float into_frame = static_cast<float>((clock.now - clock.previous).count()) * hit.fraction;
  const Time moment =
      clock.previous - rounded_with + Time(to_int(static_cast<float>(rounded_with.count()) + into_frame));
  const Vec3 velocity = flight.velocity(moment);
  return velocity + hit.plane.normal * (-2 * dot(velocity, hit.plane.normal));
}

void log_flight(Level& level, Entity missile, std::string_view kind, Entity obstacle) {
  if (!level.logging()) return;
  level.log(kind, missile, obstacle ? "on " + entity_label(level, obstacle) : "");
  level_state(level).event_logger.credit_motion(missile);
}

void end_flight(Level& level, Entity missile, Vec3 origin) {
  set_motion(level, missile, MotionKind::none);
  level.net(missile).type = EntityType::general;
  level.set_origin(missile, origin);
  level.set(missile, Trait::free_after_event);
}

Blast splash_of(const Missile& missile, Entity self, Vec3 center) {
  return {.center = center,
          .damage = static_cast<float>(missile.splash_damage),
          .radius = static_cast<float>(missile.splash_radius),
          .attacker = missile.parent,
          .inflictor = self,
          .means = missile.splash_means,
          .spared = self};
}

void wake_missile(LevelState& state, Entity missile) {
  forget_missile(state, missile);
  state.flying.insert(missile.slot);
  if (!state.rules.constants.missiles_move_last) state.scheduler.wake(missile.slot);
}

void wake_missiles_in(LevelState& state, const Bounds& box) {
  std::vector<std::uint32_t> slots;
  state.resting.find(box, slots);
  for (const std::uint32_t slot : slots) wake_missile(state, state.pool.at(slot));
}

void forget_missile(LevelState& state, Entity missile) {
  Record& record = state.pool[missile.slot];
  if ((record.traits & mark::resting) != 0) state.resting.remove(missile.slot);
  record.traits &= ~mark::resting;
  state.flying.erase(missile.slot);
}

}  // namespace gentity
