// What each class is issued at a spawn, and how much it may carry.
#pragma once

#include "games/et/player.hpp"

namespace gentity::et {

void declare_loadouts(Registry& registry);

/// Whether the class may choose this as its main weapon. Either side's version of a gun will do.
bool may_carry(PlayerClass player_class, Weapon weapon);

struct ChosenWeapons {
  Weapon main_weapon = Weapon::none;
  Weapon side_arm = Weapon::none;
};

/// What the player would be issued in this team and class for these wishes. A wish that the class or the player's
/// skills do not allow gives the usual weapon.
ChosenWeapons weapons_for(const Level& level, Entity player, Team team, PlayerClass player_class, ChosenWeapons wishes);

/// Hands a new player the weapons of their class, side and skills.
void give_loadout(Level& level, Entity player);

/// How many rounds the player may carry outside the clip; for a weapon that is never reloaded, in all.
int supply_limit(const Level& level, const ClientPersistent& persistent, Weapon weapon);

/// The rifle grenade that comes with an engineer's rifle; nothing for any other weapon.
std::optional<Weapon> launcher_on(Weapon weapon);

}  // namespace gentity::et
