// OpenArena's missiles: what each kind is, and how it is launched.
#pragma once

#include "arena/weapons/shot.hpp"
#include "gentity/missile.hpp"

namespace gentity::arena {

struct MissileType {
  Symbol classname;
  int weapon = 0;
  float speed = 0;
  TrajectoryType path = TrajectoryType::linear;
  Time fuse{};
  Missile payload;
};

/// For a weapon that fires missiles.
const MissileType& missile_type(int which_weapon);

void declare_projectiles(Registry& registry);

/// How a missile leaves `from` at its own speed. `direction` need not be a unit vector.
Trajectory flight_of(const Level& level, const MissileType& type, Vec3 from, Vec3 direction);

/// Null if the level's cap is reached. `power` multiplies the damage.
Entity launch_missile(Level& level, const MissileType& type, Entity owner, const Trajectory& flight, float power = 1);

/// A player's grenade, rocket, plasma ball, BFG blast or mine.
Entity fire_missile(Level& level, const Shot& shot, int which_weapon);

void fire_nails(Level& level, const Shot& shot);

}  // namespace gentity::arena
