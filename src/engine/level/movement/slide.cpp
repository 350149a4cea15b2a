#include "engine/level/movement/slide.hpp"

#include <array>
#include <cstddef>

#include "engine/level/movement/ground.hpp"
#include "engine/level/movement/velocity.hpp"
#include "engine/level/rules.hpp"

namespace gentity {
namespace {

constexpr int slide_attempts = 4;
// These two are compared in double, as in the original.
constexpr double same_plane_cosine = 0.99;
constexpr double leaving_speed = 0.1;

/// The velocity during a slice, and the velocity at its end. Under gravity the first is the slice's mean.
struct SlideVelocity {
  Vec3 moving;
  Vec3 ending;
  Arithmetic arithmetic;
};

SlideVelocity clipped(const SlideVelocity& motion, Vec3 normal) {
  const auto& [moving, ending, arithmetic] = motion;
  return {gentity::clipped(moving, normal, arithmetic), gentity::clipped(ending, normal, arithmetic), arithmetic};
}

SlideVelocity along_crease(const SlideVelocity& motion, Vec3 first, Vec3 second) {
  const auto& [moving, ending, arithmetic] = motion;
  const Vec3 crease = direction_of(cross(first, second), arithmetic);
  const float ending_speed = arithmetic == Arithmetic::plain
                                 ? dot(crease, ending)
                                 : (crease.x * ending.x + crease.z * ending.z) + crease.y * ending.y;
  return {crease * dot(crease, moving), crease * ending_speed, arithmetic};
}

bool leaves(const SlideVelocity& motion, Vec3 normal) { return dot(motion.moving, normal) >= leaving_speed; }

/// The normals of the planes that one slide must not go into.
class ClipPlanes {
 public:
  [[nodiscard]] bool full() const { return count_ == normals_.size(); }
  void add(Vec3 normal) { normals_[count_++] = normal; }

  [[nodiscard]] bool has(Vec3 normal) const {
    for (std::size_t i = 0; i < count_; ++i) {
      if (dot(normal, normals_[i]) > same_plane_cosine) return true;
    }
    return false;
  }

  /// Clips the velocity to the planes. Returns false if they leave the player no way to go.
  bool deflect(SlideVelocity& motion) const {
    for (std::size_t first = 0; first < count_; ++first) {
      if (!leaves(motion, normals_[first])) return deflect_from(first, motion);
    }
    return true;
  }

 private:
  bool deflect_from(std::size_t first, SlideVelocity& motion) const {
    SlideVelocity turned = clipped(motion, normals_[first]);
    for (std::size_t second = 0; second < count_; ++second) {
      if (second == first || leaves(turned, normals_[second])) continue;
      turned = clipped(turned, normals_[second]);
      if (dot(turned.moving, normals_[first]) >= 0) continue;
      turned = along_crease(motion, normals_[first], normals_[second]);
      for (std::size_t third = 0; third < count_; ++third) {
        if (third != first && third != second && !leaves(turned, normals_[third])) return false;
      }
    }
    motion = turned;
    return true;
  }

  std::array<Vec3, 5> normals_;
  std::size_t count_ = 0;
};

enum class SlideResult : std::uint8_t { clear, deflected, cornered, in_solid };

SlideResult advance(Move& move, SlideVelocity& motion) {
  Vec3& origin = move.player.origin;
  ClipPlanes planes;
  float seconds_left = move.slice.seconds;
  int attempts = slide_attempts;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const Trace trace = move.sweep(origin, origin + motion.moving * seconds_left);
    if (trace.all_solid) return SlideResult::in_solid;
    if (trace.fraction > 0) origin = trace.end;
    if (trace.fraction == 1) return attempt == 0 ? SlideResult::clear : SlideResult::deflected;
    move.touch(trace.entity);
    seconds_left = motion.arithmetic == Arithmetic::plain ? seconds_left - seconds_left * trace.fraction
                                                          : seconds_left * (1 - trace.fraction);

    if (attempt == 0) {
      if (move.slice.footing.on_plane) planes.add(move.slice.footing.normal);
      // Never turn back against the first direction. Here OpenArena too sums the length in the plain order.
      planes.add(normalized(motion.moving));
    }
    if (planes.full()) return SlideResult::cornered;
    if (planes.has(trace.plane.normal)) {
      // Rounding keeps catching this plane, so edge away from it.
      if (attempts > slide_attempts) {
        origin = move.sweep(origin, origin + trace.plane.normal).end;
      } else {
        motion.moving += trace.plane.normal;
        attempts += move.tuning.edges_off_planes ? 1 : 0;
      }
      continue;
    }
    planes.add(trace.plane.normal);
    if (!planes.deflect(motion)) return SlideResult::cornered;
  }
  return SlideResult::deflected;
}

bool has_floor_within_a_step(const Move& move, Vec3 place) {
  const Trace below = move.sweep(place, place - Vec3{0, 0, step_height});
  return below.fraction != 1 && below.plane.normal.z >= least_walkable_normal;
}

void announce_step(PlayerState& player, float rise) {
  if (!(rise > 2)) return;
  player.events.raise(rise < 7    ? Event::step_4
                      : rise < 11 ? Event::step_8
                      : rise < 15 ? Event::step_12
                                  : Event::step_16);
}

}  // namespace

bool slide(Move& move, Gravity gravity) {
  PlayerState& player = move.player;
  SlideVelocity motion{player.velocity, player.velocity, move.tuning.arithmetic};
  if (gravity == Gravity::on) {
    motion.ending.z -= static_cast<float>(player.gravity) * move.slice.seconds;
    motion.moving.z = (motion.moving.z + motion.ending.z) * 0.5F;
    if (move.slice.footing.on_plane)
      motion.moving = clipped(motion.moving, move.slice.footing.normal, motion.arithmetic);
  }
  const Vec3 unhindered = motion.ending;

  const SlideResult outcome = advance(move, motion);
  if (outcome == SlideResult::in_solid) {
    player.velocity = {motion.moving.x, motion.moving.y, 0};  // Build up no falling speed while stuck.
  } else if (outcome == SlideResult::cornered) {
    player.velocity = {};
  } else if (player.move_time != 0) {
    player.velocity = unhindered;  // Walls take nothing from a knockback, a teleport or a hard landing.
  } else {
    player.velocity = gravity == Gravity::on ? motion.ending : motion.moving;
  }
  return outcome != SlideResult::clear;
}

void step_slide(Move& move, Gravity gravity) {
  PlayerState& player = move.player;
  const Vec3 start = player.origin;
  const Vec3 start_velocity = player.velocity;
  if (!slide(move, gravity)) return;
  if (player.velocity.z > 0 && !has_floor_within_a_step(move, start)) return;
  const bool whole = move.tuning.whole_steps;
  const Vec3 top{start.x, start.y, start.z + step_height};
  const Trace up = move.sweep(whole ? top : start, top);
  if (up.all_solid) return;
  const Vec3 slid_to = player.origin;
  const Vec3 slid_velocity = player.velocity;

  // The raised move is kept even if it gets less far, or ends on a steep slope.
  player.origin = up.end;
  player.velocity = start_velocity;
  slide(move, gravity);
  const float drop = whole ? step_height : up.end.z - start.z;
  const Vec3 bottom = player.origin - Vec3{0, 0, drop};
  if (!move.allows_descent(player.origin, bottom)) {
    player.origin = slid_to;
    player.velocity = slid_velocity;
    return;
  }
  const Trace down = move.sweep_descent(player.origin, bottom);
  if (!down.all_solid) player.origin = down.end;
  if (down.fraction < 1) player.velocity = clipped(player.velocity, down.plane.normal, move.tuning.arithmetic);
  announce_step(player, player.origin.z - start.z);
}

}  // namespace gentity
