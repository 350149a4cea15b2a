// The team that has the higher score, which each player's `Standing::rank` holds: 0 Axis, 1 Allies, 2 neither.
#pragma once

#include <array>

#include "gentity/level.hpp"

namespace gentity::et {

/// A part of the world: the standings as they were when players were last told.
struct LeadingTeam {
  static constexpr std::string_view part_name = "leading_team";

  std::array<int, 2> scores{};
  int deaths = 0;
  std::array<std::uint64_t, 2> members{};  ///< A bit for each client.

  void declare(Fields& fields);
  friend bool operator==(const LeadingTeam&, const LeadingTeam&) = default;
};

/// As in the original, players are told when a score changes, someone dies, or someone else joins or leaves a team.
/// Call this at the end of each frame.
void update_leading_team(Level& level);

}  // namespace gentity::et
