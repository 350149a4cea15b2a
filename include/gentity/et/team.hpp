// The two sides, and who is on which.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

inline constexpr Team axis = Team::red;
inline constexpr Team allies = Team::blue;

constexpr Team enemy_of(Team team) { return team == axis ? allies : axis; }

/// The side of something that is not a player. A missile keeps the one that its thrower had at the throw.
struct TeamOwner {
  static constexpr std::string_view part_name = "allegiance";

  Team team = Team::free;

  void declare(Fields& fields) { fields.state("team", team); }
};

/// The team of a player or of another entity. It is `Team::free` for one that has no side, or is gone.
Team team_of(const Level& level, Entity entity);

/// Whether both are players of one team. A player is their own team mate.
bool team_mates(const Level& level, Entity first, Entity second);

int team_size(Level& level, Team team);

}  // namespace gentity::et
