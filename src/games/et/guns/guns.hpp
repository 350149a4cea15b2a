// What the rest of the game asks of mounted guns, beyond the public calls.
#pragma once

#include "gentity/et/guns.hpp"

namespace gentity::et {

/// misc_mg42, misc_aagun and misc_flak.
void declare_guns(Registry& registry, Edition edition);

/// Whether the entity is such a gun, and the player could mount it now if they were near enough.
bool can_mount_standing_gun(const Level& level, Entity entity, Entity player);
bool can_mount_vehicle(const Level& level, Entity entity, Entity player);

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

/// Fires the bullet of a shot that the gunner's command has made, with this share of the gun's spread. Returns false if
/// there was none, as after a mod's veto.
bool fire_manned_gun(Level& level, Entity player, float spread_share, bool overheats);

/// At the end of a frame: puts those who man a vehicle's gun where the vehicle now is.
void carry_gunners(Level& level);

/// What one stroke of the pliers has done for a broken gun.
struct RepairStroke {
  float skill_points = 0;
  bool finished = false;
};

/// Applies one stroke of the pliers to the gun or the tripod of a broken `misc_mg42`.
RepairStroke work_on_gun(Level& level, Entity entity, Entity engineer);
/// From 0 to 255.
int repair_progress_of(const Level& level, Entity entity);

}  // namespace gentity::et
