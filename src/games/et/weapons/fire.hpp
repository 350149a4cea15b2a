// What each weapon does at the moment that it goes off.
#pragma once

#include "games/et/weapons/throw.hpp"

namespace gentity::et {

/// The classes of all that is thrown, launched or called in, but for the charges of engineering/.
void declare_weapons(Registry& registry, Edition edition);

/// The share of a gun's spread that it has with the aim this unsteady, from 0 to 1.
float steadiness_share(float disturbance);

/// Fires a weapon. Returns false if nothing was used up, as when a syringe finds no patient. `fuse` is what is left of
/// a cooked grenade's, and `disturbance` how unsteady the aim is, from 0 to 1.
bool fire_weapon(Level& level, Entity player, Weapon weapon, Time fuse, float disturbance);

/// Throws `InputError` for a missile that W:ET does not have, or a thrower with no side.
void throw_from_input(Level& level, Entity player, const input::Fire& shot);

/// Drops the lit grenade of a player who dies holding one.
void drop_lit_grenade(Level& level, Entity player);

/// rocket, mortar_grenade, gpg40_grenade and m7_grenade.
void declare_launchers(Registry& registry, Edition edition);
void launch_rocket(Level& level, Entity player, Weapon weapon);
void launch_mortar_shell(Level& level, Entity player, Weapon weapon);
void launch_rifle_grenade(Level& level, Entity player, Weapon weapon);

void declare_smoke_bombs(Registry& registry);
Entity throw_smoke_bomb(Level& level, Entity player, const ThrowStart& toss, Time fuse);

void declare_flames(Registry& registry, Edition edition);
void launch_flame(Level& level, Entity player);

void declare_artillery(Registry& registry, Edition edition);
/// Calls artillery on the place that the player looks at. It checks and spends their charge and the team's budget.
void call_artillery(Level& level, Entity player);

}  // namespace gentity::et
