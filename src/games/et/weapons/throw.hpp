// Where shots and throws leave a player, and how fast.
#pragma once

#include "gentity/et/firing.hpp"

namespace gentity::et {

/// The origin plus the view height. Neither leaning nor truncation is applied.
Vec3 eye_of(const Level& level, Entity player);

/// The unit vector along which a player looks.
Vec3 facing_of(const Level& level, Entity player);

/// Where bullets and the activate key start: the eye, moved by any lean. 2.60 truncates it.
Vec3 aiming_eye_of(const Level& level, Entity player);

/// Where this weapon is held, truncated.
Vec3 muzzle_of(const Level& level, Entity player, Weapon weapon);

/// How fast a thrown weapon leaves the hand of a player who has this view and stands on firm ground.
Vec3 throw_velocity(const Level& level, Weapon weapon, Vec3 view);

/// Throws `CallError` unless the weapon is one that is thrown, and the entity a player of a team.
void require_throw(const Level& level, Entity player, Weapon weapon);

}  // namespace gentity::et
