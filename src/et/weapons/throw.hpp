// Where shots and throws leave a player, and how fast.
#pragma once

#include "et/weapons/numbers.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

/// The most that a grenade, canister or smoke bomb leaves the hand with.
inline constexpr float light_throw_speed = 900;

/// The origin plus the view height. Neither leaning nor truncation is applied.
Vec3 eye_of(const Level& level, Entity player);

/// The unit vector along which a player looks.
Vec3 facing_of(const Level& level, Entity player);

/// Where bullets and the activate key start: the eye, moved by any lean, truncated.
Vec3 aiming_eye_of(const Level& level, Entity player);

/// Where this weapon is held, truncated.
Vec3 muzzle_of(const Level& level, Entity player, Weapon weapon);

/// Where something leaves the hand, and how fast.
struct Launch {
  Vec3 from;
  Vec3 velocity;
};

/// How a grenade, canister, smoke bomb, dynamite, satchel or landmine leaves the hand: harder the higher the player
/// looks, and never from beyond a wall. Both vectors are truncated.
Launch plan_throw(const Level& level, Entity player, Weapon weapon);

}  // namespace gentity::et
