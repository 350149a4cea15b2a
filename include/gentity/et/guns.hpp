// Guns that a player mounts: the MG42 on its tripod, the anti-aircraft gun, and the guns of vehicles.
#pragma once

#include "gentity/hooks.hpp"

namespace gentity::et {

/// Mounts the entity's gun, as the activate key does. Returns false if it has no gun, or the player cannot take it now.
/// A player who is 128 units or more from a standing gun leaves it again at its next think.
bool try_mount(Level& level, Entity entity, Entity player);

/// Forces a player off their gun, as when they die, teleport or leave. It does nothing to a player on foot.
void dismount(Level& level, Entity player);

/// The gun or vehicle that the player has mounted; null for a player on foot.
Entity mounted_gun(const Level& level, Entity player);

/// Whether the entity is the gun or the tripod of a broken `misc_mg42`.
bool is_broken_gun(const Level& level, Entity entity);

/// Mends a broken `misc_mg42`, and does nothing to anything else.
void repair_mg42(Level& level, Entity entity);

}  // namespace gentity::et

namespace gentity::hook {

/// A mounted gun is about to fire. After a veto there is no shot and no heat.
struct MountedFire {
  static constexpr std::string_view hook_name = "mounted_fire";
  Entity player;
  Entity gun;  ///< The standing gun, or the vehicle.
  bool vetoed = false;
};

}  // namespace gentity::hook
