// What the rest of the game asks of mounted guns, beyond the public calls.
#pragma once

#include "gentity/et/guns.hpp"

namespace gentity::et {

/// misc_mg42, misc_aagun and misc_flak.
void declare_guns(Registry& registry);

/// Leaves the gun, as the activate key does. A script can forbid leaving a vehicle.
void step_off_gun(Level& level, Entity player);

/// Takes a player off a vehicle's gun, and leaves them where they are. It does nothing to any other player.
void leave_vehicle(Level& level, Entity player);

/// Forces the gunner off a gun that is being hidden or a vehicle that is destroyed. It does nothing to any other
/// entity.
void eject_gunner(Level& level, Entity entity);

/// Whether the player mans a gun. Such a player does not move, duck or use hand weapons.
bool is_mounted(const Level& level, Entity player);
bool rides_vehicle(const Level& level, Entity player);

/// Plays a mounted player's command, after it has set the view. It limits the view to the gun's arcs and rate of turn,
/// runs the heat and the weapon timer for `span`, and fires.
void work_gun(Level& level, Entity player, bool fire_held, Time span);

/// At the end of a frame: puts those who man a vehicle's gun where the vehicle now is.
void carry_gunners(Level& level);

/// Applies one stroke of the pliers to the gun or the tripod of a broken `misc_mg42`.
void work_on_gun(Level& level, Entity entity, Entity engineer);

}  // namespace gentity::et
