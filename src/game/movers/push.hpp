// Moving a team of movers, and everything in its way.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

/// The bit of `SharedState::server_flags` for what moves as a capsule. On a slope its box would seem to be stuck.
inline constexpr std::uint16_t capsule_flag = 0x200;

/// Brings the team that `master` leads to its trajectories' present positions, and calls `reached` or `blocked`.
void move_team(Level& level, Entity master);

}  // namespace gentity
