// What a bot knows about the weapons that it carries.
#pragma once

#include "gentity/et/weapon.hpp"
#include "gentity/level.hpp"

namespace gentity::bots {

/// The gun that fires bullets and has rounds: the main one, or else a side arm. Without rounds it is the knife.
et::Weapon best_gun(const Level& level, Entity player);

/// The kind of hand grenade that the player has; `none` if they have none left.
et::Weapon grenade_of(const PlayerState& state);

/// How many clips the player has for the main weapon, or for the side arm if the main one fires no bullets.
float clips_left(const Level& level, Entity player);

/// Whether the gun's clip is at most this full, and there are rounds to fill it with.
bool should_reload(const Level& level, Entity player, et::Weapon gun, float share);

/// The point to look at, so that a thrown weapon lands at the target. Nothing if it is out of range, or the arc meets
/// a wall.
std::optional<Vec3> throwing_aim(const Level& level, et::Weapon weapon, Vec3 eye, Vec3 target);

}  // namespace gentity::bots
