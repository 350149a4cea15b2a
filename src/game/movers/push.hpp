// Moving a team of movers, and everything in its way.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

/// The bit of `SharedState::server_flags` for what moves as a capsule. On a slope its box would seem to be stuck.
inline constexpr std::uint16_t capsule_flag = 0x200;

/// With this part on the world, a mover pushes only what is stuck in the mover itself. Without it, as in Quake 3, being
/// near the mover and stuck in anything is enough.
struct PushNeedsContact {
  static constexpr std::string_view part_name = "push_needs_contact";

  void declare(Fields& /*fields*/) {}
};

/// Brings the team that `master` leads to its trajectories' present positions, and calls `reached` or `blocked`.
void move_team(Level& level, Entity master);

}  // namespace gentity
