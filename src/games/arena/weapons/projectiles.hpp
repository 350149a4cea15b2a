// OpenArena's missiles: what each kind is, and how it is launched.
#pragma once

#include "games/arena/weapons/shot.hpp"
#include "gentity/missile.hpp"

namespace gentity::arena {

struct MissileType {
  Symbol classname;
  int weapon = 0;
  float speed = 0;
  TrajectoryType path = TrajectoryType::linear;
  Time fuse{};
  Missile payload;
  float lob = 0.2F;  ///< Added to the upward aim of a missile that falls.
};

/// The missile that a weapon fires, as mods have tuned it. Throws `std::logic_error` if it fires none.
const MissileType& missile_type(const Level& level, int which_weapon);

void declare_projectiles(Registry& registry);

/// How a missile leaves `from` at its own speed. `direction` need not be a unit vector.
Trajectory flight_of(const Level& level, const MissileType& type, Vec3 from, Vec3 direction);

/// Spawns a missile; `power` multiplies its damage. Returns null at the entity limit.
Entity launch_missile(Level& level, const MissileType& type, Entity owner, const Trajectory& flight, float power = 1);

/// Fires a player's grenade, rocket, plasma ball, BFG blast or mine.
Entity fire_missile(Level& level, const Shot& shot, int which_weapon);

void fire_nails(Level& level, const Shot& shot);

}  // namespace gentity::arena
