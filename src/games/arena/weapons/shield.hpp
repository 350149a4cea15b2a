// The sphere around an invulnerable player, off which shots and missiles glance.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// Whether the entity is a player who is invulnerable now.
bool is_shielded(const Level& level, Entity entity);

struct ShieldImpact {
  Vec3 point;
  Vec3 normal;
};

/// Where a line through `point` along `direction` enters a player's sphere, which lights up there. Nothing if the line
/// passes it by: the player's box is larger than the sphere.
std::optional<ShieldImpact> strike_shield(Level& level, Entity player, Vec3 point, Vec3 direction);

}  // namespace gentity::arena
