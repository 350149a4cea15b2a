// Things that fly along a trajectory until they hit something or their fuse ends.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

enum class Bounce : std::uint8_t {
  none,     ///< It explodes on contact.
  elastic,  ///< It keeps its speed.
  half,     ///< It keeps 65%, and comes to rest.
  soft,     ///< W:ET's thrown objects keep 35%. In the arena game this is `half`.
};

struct Missile {
  static constexpr std::string_view part_name = "missile";

  Entity parent;   ///< Who gets the credit. The missile flies through this entity.
  Entity passing;  ///< If set, the missile flies through this instead, and can hit the parent.
  Contents clip_mask = mask::shot;
  Bounce bounce = Bounce::none;
  bool can_return = false;  ///< Once clear of its parent, the missile can hit the parent too.
  int damage = 0;           ///< To what the missile hits directly.
  int splash_damage = 0;
  int splash_radius = 0;
  Means means = Means::unknown;
  Means splash_means = Means::unknown;

  Time launch_time{};  ///< The level sets this and `old_origin`.
  Vec3 old_origin;

  void declare(Fields& fields);
};

/// Makes an entity a missile. It first moves, and is first linked, in its next turn. Give it a fuse with
/// `level.think(entity, explode, fuse)`.
void launch(Level& level, Entity entity, const Missile& missile, const Trajectory& flight);

/// Ends a missile where it is, with its splash damage and the game's explosion event.
void explode(Level& level, Entity self);

}  // namespace gentity
