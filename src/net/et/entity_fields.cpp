#include "net/et/entity_fields.hpp"

#include <cmath>

namespace gentity::net::et {
namespace {

/// The same motion in terms that the client's float arithmetic can follow, and that divide by no zero.
Trajectory safe_path(Trajectory path, bool is_angles, const q3::WireClock& clock) {
  constexpr Time longest_age = std::chrono::minutes(10);
  constexpr Time longest_duration(INT32_MAX / 2);
  path.duration = std::clamp(path.duration, 0ms, longest_duration);
  const bool needs_duration = path.type == TrajectoryType::sine || path.type >= TrajectoryType::accelerate;
  if (path.type > TrajectoryType::decelerate || (needs_duration && path.duration == 0ms)) return {.base = path.base};
  if (path.time < clock.now - Time(INT32_MAX) || path.time > clock.now) return path;

  const Time spent = (clock.now - path.time) / longest_age * longest_age;
  if (path.type == TrajectoryType::sine) {
    path.time += spent / path.duration * path.duration;
  } else if (path.type == TrajectoryType::linear && spent > 0ms) {
    path.base = is_angles ? path.angles(path.time + spent) : path.position(path.time + spent);
    path.time += spent;
  }
  return path;
}

/// The fields of a trajectory follow its type in the order time, duration, base, delta.
void set_path(WireEntity& wire, EntityField type, const Trajectory& path, const q3::WireClock& clock) {
  // The client leaves over the number that Quake 3's sine has, and knows the rest by the next.
  const int number = static_cast<int>(path.type);
  wire.set(type, path.type >= TrajectoryType::sine ? number + 1 : number);
  wire.set(WireEntity::after(type, 1), path.time == 0ms ? 0 : clock(path.time));
  wire.set(WireEntity::after(type, 2), path.duration.count());
  set_finite(wire, WireEntity::after(type, 3), path.base);
  // Movers keep the velocity of their last move while they stand.
  if (!path.is_stationary()) set_finite(wire, WireEntity::after(type, 6), path.delta);
}

std::int64_t in_32_bits(std::int64_t value) { return std::clamp<std::int64_t>(value, INT32_MIN, INT32_MAX); }

}  // namespace

void limit(WireEntity& wire, EntityField field, int last) { wire.set(field, up_to_or_zero(wire.get(field), last)); }

void set_finite(WireEntity& wire, EntityField x, Vec3 vector) {
  for (int axis = 0; axis < 3; ++axis) {
    wire.set_real(WireEntity::after(x, axis), std::isfinite(vector[axis]) ? vector[axis] : 0);
  }
}

WireEntity plain_fields(const NetState& net, const NetExtras& extras, const q3::WireClock& clock) {
  using enum EntityField;
  constexpr int most_density = 1023;
  WireEntity wire;
  set_path(wire, pos_type, safe_path(net.pos, false, clock), clock);
  set_path(wire, apos_type, safe_path(net.apos, true, clock), clock);
  set_finite(wire, origin_x, net.origin);
  set_finite(wire, origin2_x, net.origin2);
  set_finite(wire, angles_x, net.angles);
  set_finite(wire, angles2_x, net.angles2);
  wire.set(flags, wire_flags(net.flags));
  wire.set(time, in_32_bits(net.time.count()));
  wire.set(time2, in_32_bits(net.time2.count()));
  wire.set(loop_sound, wire_sound(net.loop_sound));
  wire.set(constant_light, net.constant_light);
  wire.set(frame, net.frame);
  wire.set(client, net.client);
  wire.set(powerups, net.powerups);
  wire.set(team, net.team);
  wire.set(other, extras.other_number);
  wire.set(other2, extras.other_number2);
  wire.set(light_intensity, extras.intensity);
  wire.set(density, std::clamp(extras.density, 0, most_density));
  wire.set(damage_flags, extras.damage_flags);
  wire.set(anim_move_type, extras.animation_type);
  wire.set(on_fire_start, in_32_bits(extras.fire_start));
  wire.set(on_fire_end, in_32_bits(extras.fire_end));
  wire.set(effect1_time, in_32_bits(extras.effect1));
  wire.set(effect2_time, in_32_bits(extras.effect2));
  wire.set(effect3_time, in_32_bits(extras.effect3));
  return wire;
}

}  // namespace gentity::net::et
