// The brush entity that a map's script drives: a truck, a tank, a crane, a lever.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

struct ScriptMover {
  static constexpr std::string_view part_name = "script_mover";
  static constexpr std::uint32_t starts_hidden = 1;
  static constexpr std::uint32_t solid = 2;
  static constexpr std::uint32_t resurrectable = 8;
  static constexpr std::uint32_t on_compass = 16;
  static constexpr std::uint32_t allied = 32;
  static constexpr std::uint32_t of_the_axis = 64;
  static constexpr std::uint32_t has_gun = 128;
  static constexpr std::uint32_t draws_brushes = 256;

  int full_health = 0;
  std::string description;
  std::string gun;          ///< "browning", or anything else for an MG42.
  std::string gun_carrier;  ///< The target name of the entity whose tags hold the gun; empty for the mover's own.
  float scale = 1;
  std::optional<Vec3> scale_by_axis;
  Vec3 angles;
  int ammo = 0;
  bool dead = false;
  Entity killer;

  void declare(Fields& fields);
};

void declare_script_movers(Registry& registry);

/// Whether the entity is a `script_mover` with a gun that players can mount.
bool is_vehicle_with_gun(const Level& level, Entity entity);

/// Makes any entity a mover that pushes along its trajectories, and crushes what it cannot push.
void make_crushing_mover(Level& level, Entity entity);

/// After `gotomarker`, a use takes a mover back and forth between the ends of that move, as it would a door.
void make_two_position_mover(Level& level, Entity entity, Vec3 from, Vec3 to, Time duration);

}  // namespace gentity::et
