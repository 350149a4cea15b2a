// Where each team can spawn.
#pragma once

#include "gentity/level.hpp"

namespace gentity::explore {

/// Each list is in map order.
struct TeamSpawns {
  std::vector<Entity> spots;  ///< Those that are active.
  std::vector<Entity> areas;  ///< Those that the team holds and is shown.

  friend bool operator==(const TeamSpawns&, const TeamSpawns&) = default;
};

struct SpawnState {
  TeamSpawns axis;
  TeamSpawns allies;

  [[nodiscard]] const TeamSpawns& of(Team team) const;
  friend bool operator==(const SpawnState&, const SpawnState&) = default;
};

SpawnState spawn_state_of(const Level& level);

}  // namespace gentity::explore
