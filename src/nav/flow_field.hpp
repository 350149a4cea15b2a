// The best way to one goal from every node, for goals that many players go to again and again.
#pragma once

#include "nav/walk_grid.hpp"

namespace gentity::nav {

/// Immutable, and 3 bytes a node. It holds for the gates as they stood in the navigator that it was made with. Making
/// one searches the whole graph, which takes milliseconds.
class FlowField {
 public:
  FlowField(const Navigator& navigator, const WalkGrid& grid, Goal goal);

  [[nodiscard]] const Goal& goal() const { return goal_; }
  /// The cost of the way from a node, which is a little more than its time. Nothing if there is no way.
  [[nodiscard]] std::optional<float> seconds_from(NodeId node) const {
    return node != no_id && costs_[node] != no_way ? std::optional(static_cast<float>(costs_[node]) * cost_unit / 1000)
                                                   : std::nullopt;
  }
  /// A route with no `points`. Nothing if there is no way, or a gate has closed it since.
  [[nodiscard]] std::optional<Route> route_from(const Navigator& navigator, NodeId start) const;

 private:
  static constexpr std::uint16_t no_way = 0xFFFF;
  static constexpr std::uint32_t cost_unit = 16;
  static constexpr std::uint8_t at_an_ending = 0xFF;

  Goal goal_;
  std::vector<Navigator::Ending> endings_;  ///< Sorted by node, and then by cost.
  std::vector<std::uint16_t> costs_;        ///< By node, in `cost_unit` ms.
  std::vector<std::uint8_t> exits_;         ///< By node: which of its edges to take.
};

}  // namespace gentity::nav
