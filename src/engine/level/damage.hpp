// The steps of damage that both games share. The rules put them in order, between their own.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

/// What a telefrag or a `target_kill` deals.
inline constexpr int lethal_damage = 100'000;
/// No hit takes health below this.
inline constexpr int lowest_health = -999;

/// The knockback of a hit, in points of damage.
int knockback_of(const Level& level, Entity target, const Hit& hit);

/// Adds to a player's velocity, and keeps friction from cancelling it at once.
void knock_back(const Level& level, PlayerState& player, Vec3 direction, int knockback);

/// A mover takes no damage; a closed one opens. Returns false if the target is not a mover.
bool shoot_mover(Level& level, Entity target, const Hit& hit);

/// Takes `hit.amount` from the target's health, then calls `pain` or `die`.
void take_health(Level& level, Entity target, const Hit& hit);

/// Whether a blast has a line to the target.
bool exposed_to(const Level& level, Vec3 center_of_blast, Entity target);

/// How much of a blast reaches the target in Quake 3; nothing if it is out of reach or under cover.
std::optional<int> splash_damage(const Level& level, const Blast& blast, Entity target);

/// The distance from a point to the nearest point of a box; 0 inside it.
float distance_to(const Bounds& box, Vec3 point);

/// Raises `hook::LethalDamage` if the target would not survive `amount`, which is what remains of the hit after armor
/// and protection. Returns true if the hit must then do nothing more.
bool is_spared(Level& level, Entity target, Hit hit, int amount);

}  // namespace gentity
