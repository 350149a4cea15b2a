// Guns that a player mounts: the MG42 on its tripod, the anti-aircraft gun, and the guns of vehicles.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// misc_mg42, misc_aagun and misc_flak.
void declare_guns(Registry& registry);

/// For the activate key. Returns false if the entity has no gun, or the player cannot take it now. The caller refuses
/// a player who is scoped or holds a lit grenade.
bool try_mount(Level& level, Entity entity, Entity player);

/// For the activate key of a mounted player. A script can forbid leaving a vehicle.
void step_off_gun(Level& level, Entity player);

/// For death, a teleport and leaving the game. It does nothing to a player on foot.
void dismount(Level& level, Entity player);

/// Takes a player off a vehicle's gun, and leaves them where they are. It does nothing to any other player.
void leave_vehicle(Level& level, Entity player);

/// For a gun that is hidden, or a vehicle that is destroyed. It does nothing to any other entity.
void eject_gunner(Level& level, Entity entity);

/// A mounted player does not move, duck or use hand weapons.
bool is_mounted(const Level& level, Entity player);
bool rides_vehicle(const Level& level, Entity player);

/// A mounted player's command, once it has set the view: holds the view within the gun's arcs and rate of turn, runs
/// heat and the weapon timer for `span`, and fires.
void work_gun(Level& level, Entity player, bool fire_held, Time span);

/// At the end of a frame: puts those who man a vehicle's gun where the vehicle now is.
void carry_gunners(Level& level);

/// Either part of a broken `misc_mg42`.
bool is_broken_gun(const Level& level, Entity entity);

/// One stroke of the pliers on such a part.
void work_on_gun(Level& level, Entity entity, Entity engineer);

/// Mends a broken `misc_mg42`, and does nothing to anything else.
void repair_mg42(Level& level, Entity entity);

}  // namespace gentity::et
