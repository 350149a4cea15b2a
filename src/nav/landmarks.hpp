// Lower bounds for the cost between two nodes, from their costs to and from a few landmarks. Unlike the straight
// distance, they hold across teleporters and know about walls.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace gentity::nav {

struct Graph;

/// For each landmark: the cost to it, and minus the cost from it. The unit is `landmark_unit`.
using LandmarkCosts = std::array<std::int16_t, 16>;
/// By node.
using Landmarks = std::vector<LandmarkCosts>;

inline constexpr std::uint32_t landmark_unit = 12;

inline std::uint32_t least_cost(const LandmarkCosts& from, const LandmarkCosts& to) {
  std::int16_t most = 0;
  for (std::size_t i = 0; i < from.size(); ++i) most = std::max(most, static_cast<std::int16_t>(from[i] - to[i]));
  return static_cast<std::uint32_t>(most) * landmark_unit;
}

/// The costs are those with every gate open, so the bounds hold in every state.
Landmarks choose_landmarks(const Graph& graph);

}  // namespace gentity::nav
