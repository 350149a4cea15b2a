#include "game/movement/slide.hpp"

#include <array>
#include <cstddef>

#include "game/movement/ground.hpp"
#include "game/movement/velocity.hpp"

namespace gentity {
namespace {

constexpr int slide_attempts = 4;
constexpr float step_height = 18;
// These two are compared in double, as in the original.
constexpr double same_plane_cosine = 0.99;
constexpr double leaving_speed = 0.1;

/// The velocity that the player moves with, and the one they end with. Under gravity the first is the slice's mean.
struct Motion {
  Vec3 moving;
  Vec3 ending;
};

Motion clipped(const Motion& motion, Vec3 normal) {
  return {gentity::clipped(motion.moving, normal), gentity::clipped(motion.ending, normal)};
}

Motion along_crease(const Motion& motion, Vec3 first, Vec3 second) {
  const Vec3 crease = direction_of(cross(first, second));
  const Vec3 ending = motion.ending;
  const float ending_speed = (crease.x * ending.x + crease.z * ending.z) + crease.y * ending.y;  // Stock order.
  return {crease * dot(crease, motion.moving), crease * ending_speed};
}

bool leaves(const Motion& motion, Vec3 normal) { return dot(motion.moving, normal) >= leaving_speed; }

/// The normals of the planes that one slide must not go into.
class Constraints {
 public:
  [[nodiscard]] bool full() const { return count_ == normals_.size(); }
  void add(Vec3 normal) { normals_[count_++] = normal; }

  [[nodiscard]] bool has(Vec3 normal) const {
    for (std::size_t i = 0; i < count_; ++i) {
      if (dot(normal, normals_[i]) > same_plane_cosine) return true;
    }
    return false;
  }

  /// Turns the motion along the planes. False if they leave it no way to go.
  bool deflect(Motion& motion) const {
    for (std::size_t first = 0; first < count_; ++first) {
      if (!leaves(motion, normals_[first])) return deflect_from(first, motion);
    }
    return true;
  }

 private:
  bool deflect_from(std::size_t first, Motion& motion) const {
    Motion turned = clipped(motion, normals_[first]);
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

enum class Outcome : std::uint8_t { clear, deflected, cornered, in_solid };

Outcome advance(Move& move, Motion& motion) {
  Vec3& origin = move.player.origin;
  Constraints constraints;
  float seconds_left = move.slice.seconds;
  int attempts = slide_attempts;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const Trace trace = move.sweep(origin, origin + motion.moving * seconds_left);
    if (trace.all_solid) return Outcome::in_solid;
    if (trace.fraction > 0) origin = trace.end;
    if (trace.fraction == 1) return attempt == 0 ? Outcome::clear : Outcome::deflected;
    move.touch(trace.entity);
    seconds_left *= 1 - trace.fraction;  // Stock grouping.

    if (attempt == 0) {
      if (move.slice.footing.on_plane) constraints.add(move.slice.footing.normal);
      // Never turn back against the first direction. Here alone the stock game sums the length in the plain order.
      constraints.add(normalized(motion.moving));
    }
    if (constraints.full()) return Outcome::cornered;
    if (constraints.has(trace.plane.normal)) {
      // Rounding keeps catching this plane, so edge away from it.
      if (attempts > slide_attempts) {
        origin = move.sweep(origin, origin + trace.plane.normal).end;
      } else {
        motion.moving += trace.plane.normal;
        attempts += move.tuning.edges_off_planes ? 1 : 0;
      }
      continue;
    }
    constraints.add(trace.plane.normal);
    if (!constraints.deflect(motion)) return Outcome::cornered;
  }
  return Outcome::deflected;
}

Trace sweep_vertically(const Move& move, Vec3 from, float rise) {
  return move.sweep(from, {from.x, from.y, from.z + rise});
}

bool has_floor_within_a_step(const Move& move, Vec3 place) {
  const Trace below = sweep_vertically(move, place, -step_height);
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
  Motion motion{player.velocity, player.velocity};
  if (gravity == Gravity::on) {
    motion.ending.z -= static_cast<float>(player.gravity) * move.slice.seconds;
    motion.moving.z = (motion.moving.z + motion.ending.z) * 0.5F;
    if (move.slice.footing.on_plane) motion.moving = clipped(motion.moving, move.slice.footing.normal);
  }
  const Vec3 unhindered = motion.ending;

  const Outcome outcome = advance(move, motion);
  if (outcome == Outcome::in_solid) {
    player.velocity = {motion.moving.x, motion.moving.y, 0};  // Build up no falling speed while stuck.
  } else if (outcome == Outcome::cornered) {
    player.velocity = {};
  } else if (player.move_time != 0) {
    player.velocity = unhindered;  // Walls take nothing from a knockback, a teleport or a hard landing.
  } else {
    player.velocity = gravity == Gravity::on ? motion.ending : motion.moving;
  }
  return outcome != Outcome::clear;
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
  if (!move.allows_descent(player.origin, player.origin - Vec3{0, 0, drop})) {
    player.origin = slid_to;
    player.velocity = slid_velocity;
    return;
  }
  const Trace down = sweep_vertically(move, player.origin, -drop);
  if (!down.all_solid) player.origin = down.end;
  if (down.fraction < 1) player.velocity = clipped(player.velocity, down.plane.normal);
  announce_step(player, player.origin.z - start.z);
}

}  // namespace gentity
