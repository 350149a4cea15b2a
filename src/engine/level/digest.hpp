// The pieces of `Level::digest`, for a search that cares about only some entities.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

/// Mixes a value into a digest. The order of the values matters.
constexpr std::uint64_t mixed(std::uint64_t digest, std::uint64_t value) {
  digest = (digest ^ (digest >> 29U) ^ value) * 0x9E3779B97F4A7C15U + 1;
  return digest ^ (digest >> 32U);
}

/// One entity's share of the digest; 0 for a dead handle. The part `left_out`, if any, has no share in it.
std::uint64_t entity_digest(const Level& level, Entity entity, const PartType* left_out = nullptr);

/// Whether a trajectory, a script or a parent is moving the live entity. Turning on the spot is not moving.
bool is_moving(const Level& level, Entity entity);

}  // namespace gentity
