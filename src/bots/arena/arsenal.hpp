// What OpenArena's weapons are good for.
#pragma once

#include "bots/brain.hpp"

namespace gentity::bots {

/// From 0 to 1: how much a player would like to have the weapon.
float weapon_worth(int weapon);
/// The worth of the best weapon that the player can fire.
float firepower(const PlayerState& player);
/// About as many rounds as a fight or two takes.
int ample_ammo(int weapon);

/// The weapon to hold against a target this far away, and this much higher.
int choose_weapon(const Turn& turn, float distance, float rise);
/// The distance at which to fight with it.
float fighting_distance(int weapon);
Ballistics ballistics_of(const Level& level, int weapon);

}  // namespace gentity::bots
