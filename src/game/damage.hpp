// The steps of damage that both games share. The rules put them in order, between their own.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

/// What a telefrag or a `target_kill` deals.
inline constexpr int lethal_damage = 100'000;
/// No hit takes health below this.
inline constexpr int lowest_health = -999;

/// The push of a hit, in points of damage.
int knockback_of(const Level& level, Entity target, const Hit& hit);

/// Adds to a player's velocity, and keeps friction from cancelling it at once.
void knock_back(const Level& level, PlayerState& player, Vec3 direction, int knockback);

/// A mover takes no damage; a closed one opens. Returns false if the target is not a mover.
bool shoot_mover(Level& level, Entity target, const Hit& hit);

/// Takes `hit.amount` from the target's health, then calls `pain` or `die`.
void take_health(Level& level, Entity target, const Hit& hit);

/// From a point to the nearest point of a box; 0 inside it.
float distance_to(const Bounds& box, Vec3 point);

}  // namespace gentity
