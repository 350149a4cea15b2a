#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// Whether a live entity has any of these spawnflags.
inline bool has_flag(const Level& level, Entity entity, std::uint32_t flags) {
  return (level.spawnflags(entity) & flags) != 0;
}

}  // namespace gentity::et
