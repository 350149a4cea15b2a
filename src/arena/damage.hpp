// OpenArena's rules of damage.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

void deal_damage(Level& level, Entity target, Hit hit);
std::optional<int> blast_damage(const Level& level, const Blast& blast, Entity target);

/// Whether a blast has a line to the target.
bool exposed_to(const Level& level, Vec3 center_of_blast, Entity target);

}  // namespace gentity::arena
