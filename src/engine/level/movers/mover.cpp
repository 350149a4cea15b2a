#include "engine/level/movers/mover.hpp"

#include "engine/core/direction.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/teams.hpp"
#include "engine/level/turn.hpp"
#include "gentity/mover.hpp"
#include "gentity/walker.hpp"

namespace gentity {
namespace {

/// A mover used from rest starts this much later, so that a use between frames does not make it jump.
constexpr Time start_delay = 50ms;

std::uint32_t constant_light(const Mover& mover) {
  if (!mover.light && !mover.color) return 0;
  const auto byte = [](float value) { return static_cast<std::uint32_t>(std::clamp(to_int(value), 0, 255)); };
  const Vec3 color = mover.color.value_or(Vec3{1, 1, 1}) * 255;
  return byte(color.x) | byte(color.y) << 8 | byte(color.z) << 16 | byte(mover.light.value_or(100) / 4) << 24;
}

Trajectory& path_of(Level& level, Entity self, const Mover& mover) {
  return mover.turns ? level.net(self).apos : level.net(self).pos;
}

void play_sound(Level& level, Entity self, int sound) {
  if (sound != 0) level.add_event(self, Event::general_sound, sound);
}

void set_portal(Level& level, Entity self, bool open) {
  if (team_master(level, self) == self) level_state(level).space.adjust_portal(level.shared(self), open);
}

void go_back(Level& level, Entity self) {
  set_team_state(level, self, MoverState::returning, level.now());
  level.net(self).loop_sound = level.get<Mover>(self).sounds.returning_loop;
  play_sound(level, self, level.get<Mover>(self).sounds.returning);
}

void play_use_sound(Level& level, Entity self, int sound) {
  const std::optional<Time> silent_until = rules_of(level).constants.movers_silent_until;
  if (!silent_until || level.now() - clock_of(level).start > *silent_until) play_sound(level, self, sound);
}

/// The start time of a way back that passes, now, the point that the mover has come to.
Time reversal_time(Level& level, Entity self, bool was_going) {
  const auto& mover = level.get<Mover>(self);
  const Trajectory& path = path_of(level, self, mover);
  const bool has_arrived = mover.state == (was_going ? MoverState::at_end : MoverState::at_start);
  const Time left = has_arrived ? 0ms : path.duration - std::min(level.now() - path.time, path.duration);
  const Time new_duration = mover.return_duration == 0ms ? path.duration
                            : was_going                  ? mover.return_duration
                                                         : mover.duration;
  return level.now() - left * new_duration.count() / std::max(path.duration, 1ms).count();
}

void reverse(Level& level, Entity master, const Mover& mover) {
  const bool was_going = mover.state == MoverState::going;
  const bool each_alone = rules_of(level).constants.members_reverse_alone;
  const Time masters_time = reversal_time(level, master, was_going);
  for_each_member(level, master, [&](Entity member) {
    if (level.find<Mover>(member) == nullptr) return;
    set_mover_state(level, member, was_going ? MoverState::returning : MoverState::going,
                    each_alone ? reversal_time(level, member, was_going) : masters_time);
  });
  play_use_sound(level, master, was_going ? mover.sounds.returning : mover.sounds.going);
}

}  // namespace

void MoverSounds::declare(Fields& fields) {
  fields.state("going", going);
  fields.state("returning", returning);
  fields.state("arrived", arrived);
  fields.state("opened", opened);
  fields.state("going_loop", going_loop);
  fields.state("returning_loop", returning_loop);
}

void Mover::declare(Fields& fields) {
  fields.key("model2", model2, "A model to draw as well.");
  fields.key("noise", noise, "A sound to loop until it first moves.");
  fields.key("light", light, "The radius of a light that it carries; 100 if only `color` is given.");
  fields.key("color", color, "That light's red, green and blue, from 0 to 1.");
  fields.state("state", state, "0 at its start, 1 at its end, 2 going, 3 returning.");
  fields.state("start", start, "Where it rests.");
  fields.state("end", end, "Where it goes when used.");
  fields.state("turns", turns, "The start and end are angles, and it stays in its place.");
  fields.state("duration", duration, "Of the way out, in ms.");
  fields.state("return_duration", return_duration, "Of the way back, in ms; 0 if that takes as long.");
  fields.state("wait", wait, "How long it stays at its end, in ms.");
  fields.state("stay", stay, "It stays at its end 0 until the wait is over, 1 until used, 2 for ever.");
  fields.state("damage", damage, "To a player in the way.");
  fields.state("crusher", crusher, "It does not turn back for one.");
  fields.state("activator", activator, "Who set it off.");
  fields.state("sounds", sounds, "The indices of its sounds.");
  fields.digest(state);
}

void declare_mover_foundations(Registry& registry) {
  registry.add(part<Mover>);
  registry.add("mover.use", use_mover);
  registry.add("mover.reached", mover_reached);
  registry.add("mover.blocked", crush_or_reverse);
  registry.add("mover.go_back", go_back);
  registry.add("mover.stop", stop_mover);
}

Time travel_time(float distance, float speed) { return std::max(Time(to_int(distance * 1000 / speed)), 1ms); }

void set_up_mover(Level& level, Entity self, float speed) {
  auto& mover = level.get<Mover>(self);
  if (speed == 0) speed = 100;
  mover.duration = travel_time(length(mover.end - mover.start), speed);

  NetState& net = level.net(self);
  net.type = EntityType::mover;
  net.model_index2 = level.model_index(mover.model2);
  net.loop_sound = level.sound_index(mover.noise);
  net.constant_light = constant_light(mover);
  net.pos = {.time = clock_of(level).start,
             .duration = mover.duration,
             .base = mover.start,
             .delta = (mover.end - mover.start) * speed};
  net.apos.time = clock_of(level).start;

  SharedState& shared = level.shared(self);
  shared.server_flags = server_flag::use_current_origin;
  shared.origin = mover.start;
  set_motion(level, self, MotionKind::mover);
  level.link(self);
}

Vec3 slide_travel(const Level& level, Entity self, Vec3 angles, float lip) {
  const Vec3 direction = move_direction(angles);
  const Bounds& box = level.shared(self).box;
  return direction * (dot(abs(direction), box.maxs - box.mins) - lip);
}

void set_mover_state(Level& level, Entity self, MoverState state, Time start_time) {
  auto& mover = level.get<Mover>(self);
  mover.state = state;
  Trajectory& path = path_of(level, self, mover);
  path.time = start_time;
  path.base = state == MoverState::at_start || state == MoverState::going ? mover.start : mover.end;
  if (state == MoverState::at_start || state == MoverState::at_end) {
    path.type = TrajectoryType::stationary;
  } else {
    if (mover.return_duration != 0ms)
      path.duration = state == MoverState::going ? mover.duration : mover.return_duration;
    // `Level::set_origin` leaves a trajectory with no duration.
    if (path.duration <= 0ms) path.duration = std::max(mover.duration, 1ms);
    const Vec3 travel = (state == MoverState::going ? mover.end : mover.start) - path.base;
    path.type = TrajectoryType::linear_stop;
    path.delta = travel * static_cast<float>(1000.0 / static_cast<double>(path.duration.count()));
    level_state(level).event_logger.credit_motion(self);
  }
  SharedState& shared = level.shared(self);
  (mover.turns ? shared.angles : shared.origin) = path.position(level.now());
  level.link(self);
}

void set_team_state(Level& level, Entity master, MoverState state, Time start_time) {
  for_each_member(level, master, [&](Entity member) {
    if (level.find<Mover>(member) != nullptr) set_mover_state(level, member, state, start_time);
  });
}

void use_mover(Level& level, Entity self, Entity other, Entity activator) {
  const Entity master = team_master(level, self);
  if (level.find<Mover>(master) == nullptr) return level.use(master, other, activator);
  auto& mover = level.get<Mover>(master);
  mover.activator = activator;
  switch (mover.state) {
    case MoverState::at_start:
      set_team_state(level, master, MoverState::going, level.now() + start_delay);
      play_use_sound(level, master, mover.sounds.going);
      level.net(master).loop_sound = mover.sounds.going_loop;
      return set_portal(level, master, true);
    case MoverState::at_end:
      if (mover.stay == MoverReturn::until_wait_is_over) level.think_at(master, level.now() + mover.wait);
      if (mover.stay == MoverReturn::until_used) level.think(master, go_back, start_delay);
      return;
    default: return reverse(level, master, mover);
  }
}

void mover_reached(Level& level, Entity self) {
  auto& mover = level.get<Mover>(self);
  const bool at_end = mover.state == MoverState::going;
  level.net(self).loop_sound = 0;
  set_mover_state(level, self, at_end ? MoverState::at_end : MoverState::at_start, level.now());
  play_sound(level, self, at_end && mover.sounds.opened != 0 ? mover.sounds.opened : mover.sounds.arrived);
  if (!at_end) return set_portal(level, self, false);

  if (mover.stay == MoverReturn::until_wait_is_over) {
    level.on_think(self, go_back);
    level.think_at(self, level.now() + mover.wait);
  }
  if (!mover.activator) mover.activator = self;
  level.fire_targets(self, mover.activator);
}

void crush_or_reverse(Level& level, Entity self, Entity obstacle) {
  const bool is_corpse =
      level.has(obstacle, Trait::damageable) && (level.shared(obstacle).contents & contents::corpse) != 0;
  const bool walks = level.player_state(obstacle) != nullptr || level.find<Walker>(obstacle) != nullptr;
  if (!walks && !(is_corpse && rules_of(level).constants.movers_hurt_corpses)) {
    if (rules_of(level).recall(level, obstacle)) return;
    level.temp_entity(level.net(obstacle).origin, Event::item_pop);
    return level.free(obstacle);
  }
  const auto& mover = level.get<Mover>(self);
  if (mover.damage != 0) {
    level.damage(obstacle, {.amount = mover.damage,
                            .attacker = rules_of(level).crush_credit(level, self, mover.activator),
                            .inflictor = self,
                            .means = Means::crush});
  }
  if (!mover.crusher && level.alive(self)) use_mover(level, self, self, obstacle);
}

}  // namespace gentity
