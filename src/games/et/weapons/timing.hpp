// How long a player takes to change weapons, to reload, and to steady their aim.
#pragma once

#include "games/et/weapons/inventory.hpp"

namespace gentity::et {

/// A change has two steps. The new weapon is in the hand once the old one is lowered.
struct WeaponChangeTime {
  int lower_ms = 0;
  int raise_ms = 0;
};

void declare_weapon_timing(Registry& registry);

WeaponChangeTime change_time(const Level& level, const Inventory& inventory, Weapon from, Weapon to);

int reload_ms(const ClientPersistent& persistent, const AmmoInfo& ammunition);

/// What a standing player's `Inventory::aim_spread` loses in a second with this weapon in hand.
float spread_recovery_per_second(const ClientPersistent& persistent, const WeaponInfo& held);

}  // namespace gentity::et
