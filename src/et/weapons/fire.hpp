// What each weapon does at the moment that it goes off.
#pragma once

#include "et/weapons/throw.hpp"

namespace gentity::et {

/// The classes of all that is thrown, launched or called in, but for the charges of engineering/.
void declare_weapons(Registry& registry);

/// Returns false if nothing was used up, as with a syringe that found no patient. `fuse` is a cooked grenade's.
bool fire_weapon(Level& level, Entity player, Weapon weapon, Time fuse);

/// For a player who dies with one in the hand.
void drop_lit_grenade(Level& level, Entity player);

/// rocket, mortar_grenade, gpg40_grenade and m7_grenade.
void declare_launchers(Registry& registry);
void launch_rocket(Level& level, Entity player);
void launch_mortar_shell(Level& level, Entity player);
void launch_rifle_grenade(Level& level, Entity player, Weapon weapon);

void declare_smoke_bombs(Registry& registry);
void throw_smoke_bomb(Level& level, Entity player, const Launch& toss, Time fuse);

void declare_flames(Registry& registry);
void launch_flame(Level& level, Entity player);

void declare_artillery(Registry& registry);
/// On the place that the player looks at. It checks and spends the charge and the team's budget.
void call_artillery(Level& level, Entity player);

}  // namespace gentity::et
