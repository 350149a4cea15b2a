// What W:ET's missiles do when they meet something, leave through the sky, or run out of time.
#pragma once

#include "gentity/et/firing.hpp"

namespace gentity::et {

/// Living players walk through what lies on the ground.
inline constexpr Contents resting_missile_mask = missile_mask & ~contents::body;

/// A part of a missile that can leave through the sky and come back, if the map has a trace map.
struct LobbedMissile {
  static constexpr std::string_view part_name = "lobbed";

  bool outside = false;

  void declare(Fields& fields) { fields.state("outside", outside); }
};

/// Rounds each component to a whole number, in the direction of `toward`.
Vec3 snapped_toward(Vec3 point, Vec3 toward);

// See `Rules::steer_missile` and the three after it.
bool fly_outside(Level& level, Entity self);
void meet_sky(Level& level, Entity self);
void meet_obstacle(Level& level, Entity self, const Trace& hit);
void explode_on_time(Level& level, Entity self);

}  // namespace gentity::et
