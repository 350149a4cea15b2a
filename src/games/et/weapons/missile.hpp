// What W:ET's missiles do when they meet something, leave through the sky, or run out of time.
#pragma once

#include "games/et/edition.hpp"
#include "gentity/et/firing.hpp"

namespace gentity::et {

/// Living players walk through what lies on the ground.
inline constexpr Contents resting_missile_mask = missile_mask & ~contents::body;

/// Smoke bombs come back through the sky, as grenades do, and no missile needs a trace map for that.
inline constexpr PerEdition<bool> all_throws_are_lobbed{.v2_60 = false, .legacy = true};

/// A part of a missile that can leave through the sky and come back.
struct LobbedMissile {
  static constexpr std::string_view part_name = "lobbed";

  bool outside = false;
  bool announced = false;  ///< Clients have been told where this mortar shell will land.

  void declare(Fields& fields) {
    fields.state("outside", outside);
    fields.state("announced", announced);
  }
};

/// Rounds each component to a whole number, in the direction of `toward`.
Vec3 snapped_toward(Vec3 point, Vec3 toward);

/// Tells clients whose missile it is, and of which weapon, and has it sent to all of them.
void show_missile(Level& level, Entity self, Weapon weapon, Entity owner);

// See `Rules::steer_missile` and the three after it.
bool fly_outside(Level& level, Entity self);
void meet_sky(Level& level, Entity self);
void meet_obstacle(Level& level, Entity self, const Trace& hit);
void explode_on_time(Level& level, Entity self);

}  // namespace gentity::et
