#include "engine/level/movement/ground.hpp"

#include <algorithm>
#include <array>

namespace gentity {
namespace {

/// A player who moves away from the ground plane faster than this, in units a second, leaves the ground.
constexpr float take_off_speed = 10;
constexpr float deepest_stair = 64;
constexpr float hard_landing_speed = 200;
constexpr int hard_landing_ms = 250;

/// Whether the player is in solid even when shifted by a unit on any of the axes.
bool is_buried(const Move& move) {
  constexpr std::array<float, 3> shifts{-1, 0, 1};
  // Upward first: a player is most often stuck in the floor.
  for (const float down : shifts) {
    for (const float x : shifts) {
      for (const float y : shifts) {
        const Vec3 place = move.player.origin + Vec3{x, y, -down};
        if (!move.sweep(place, place).all_solid) return false;
      }
    }
  }
  return true;
}

bool is_over_a_drop(const Move& move) {
  const Vec3 origin = move.player.origin;
  return move.sweep(origin, {origin.x, origin.y, origin.z - deepest_stair}).fraction == 1;
}

GroundTransition stand_on(Move& move, Entity ground) {
  PlayerState& player = move.player;
  move.slice.footing.on_plane = true;
  move.slice.footing.walking = true;
  if (move.flagged(move_flag::water_jump)) {
    move.set_flag(move_flag::water_jump | move_flag::landing, false);
    player.move_time = 0;
  }

  const bool landed = !player.ground;
  if (landed && move.slice.start_velocity.z < -hard_landing_speed) {
    move.set_flag(move_flag::landing, true);
    player.move_time = std::max(move.tuning.landing_keeps_timer ? player.move_time : 0, hard_landing_ms);
  }
  player.ground = ground;
  move.touch(ground);
  return landed ? GroundTransition::landed : GroundTransition::none;
}

}  // namespace

void leave_ground(Move& move) {
  move.player.ground = {};
  move.slice.footing.on_plane = false;
  move.slice.footing.walking = false;
}

GroundTransition test_ground(Move& move) {
  const Trace& below = move.probe_ground();
  const Vec3 velocity = move.player.velocity;
  GroundContact& footing = move.slice.footing;
  footing.normal = below.plane.normal;
  footing.surface_flags = below.surface_flags;

  if (below.all_solid && is_buried(move)) {
    leave_ground(move);
    return GroundTransition::none;
  }
  if (below.fraction == 1) {
    const bool falls = move.player.ground && is_over_a_drop(move);
    leave_ground(move);
    return falls ? GroundTransition::airborne : GroundTransition::none;
  }
  if (velocity.z > 0 && dot(velocity, footing.normal) > take_off_speed && !move.hugs_ground()) {
    leave_ground(move);
    return GroundTransition::thrown_off;
  }
  if (footing.normal.z < least_walkable_normal) {
    leave_ground(move);
    footing.on_plane = true;
    return GroundTransition::none;
  }
  return stand_on(move, below.entity);
}

float landing_severity(const Move& move) {
  constexpr std::array<float, 4> share_by_water_level{1, 0.5F, 0.25F, 0};
  // The slide has already taken the speed away, so work it out from the fall within this slice.
  const float speed = move.slice.start_velocity.z;
  const float rise = move.player.origin.z - move.slice.start_origin.z;
  const float impact_squared = speed * speed - 2 * static_cast<float>(move.player.gravity) * rise;
  return static_cast<float>(std::max(impact_squared, 0.0F) * 0.0001) * share_by_water_level[move.result.water_level];
}

}  // namespace gentity
