// What each class is issued at a spawn, and how much it may carry.
#pragma once

#include "et/player.hpp"

namespace gentity::et {

/// Whether the class may choose this as its main weapon. Either side's version of a gun will do.
bool may_carry(PlayerClass player_class, Weapon weapon);

/// Hands a new player the weapons of their class, side and skills.
void issue_load_out(Level& level, Entity player);

/// How many rounds the player may carry outside the clip; for a weapon that is never reloaded, in all.
int supply_limit(const Combatant& combatant, Weapon weapon);

/// The rifle grenade that comes with an engineer's rifle; nothing for any other weapon.
std::optional<Weapon> launcher_on(Weapon weapon);

}  // namespace gentity::et
