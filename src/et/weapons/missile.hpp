// How W:ET's missiles set out, and what they do when they meet something, leave through the sky, or run out of time.
#pragma once

#include "et/weapons/numbers.hpp"
#include "gentity/missile.hpp"

namespace gentity::et {

inline constexpr Contents missile_mask = mask::shot | contents::missile_clip;
/// Living players walk through what lies on the ground.
inline constexpr Contents resting_missile_mask = missile_mask & ~contents::body;

/// On a missile that can leave through the sky and come back, if the map has a trace map.
struct Lobbed {
  static constexpr std::string_view part_name = "lobbed";

  bool outside = false;

  void declare(Fields& fields) { fields.state("outside", outside); }
};

struct Shot {
  std::string_view classname;
  Weapon weapon;
  Missile missile;    ///< Its parent, mask and means of the splash are filled in.
  Trajectory flight;  ///< Its time is filled in.
};

/// Spawns a missile of the player's and their side's, which is sent to every client. Null at the entity cap.
Entity send_off(Level& level, Entity player, Shot shot);

/// Each component to a whole number, on the side of `toward`.
Vec3 snapped_toward(Vec3 point, Vec3 toward);

// See `Rules::steer_missile` and the three after it.
bool fly_outside(Level& level, Entity self);
void meet_sky(Level& level, Entity self);
void meet_obstacle(Level& level, Entity self, const Trace& hit);
void explode_on_time(Level& level, Entity self);

}  // namespace gentity::et
