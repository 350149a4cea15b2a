// Entities with the same `team` key act as one: doors open together, and of a team of items one is present at a time.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

struct TeamMember {
  static constexpr std::string_view part_name = "team";

  std::string name;
  Entity master;
  std::vector<Entity> members;  ///< Kept by the master: itself, then the others in descending slot order.

  void declare(Fields& fields);
};

/// Gives each team its master, the member in the lowest slot. Call it after the map has spawned.
void form_teams(Level& level);

/// The master of the entity's team; the entity itself if it has no team, or its master is gone.
Entity team_master(const Level& level, Entity entity);

bool is_team_slave(const Level& level, Entity entity);

/// Visits the living members of the team that `master` leads, or just `master`.
void for_each_member(Level& level, Entity master, const auto& visit) {
  const TeamMember* team = level.find<TeamMember>(master);
  if (team == nullptr || team->members.empty()) return visit(master);
  for (const Entity member : team->members) {
    if (level.alive(member)) visit(member);
  }
}

}  // namespace gentity
