// Where a team can get to from some points, by the navigation graph and by trick jumps that have been granted.
#pragma once

#include "nav/navigator.hpp"

namespace gentity::plan {

/// A move that players can make and the graph lacks. It leads one way. Both ends are a player's origins.
struct TrickJump {
  Vec3 from;
  Vec3 to;
};

/// The ways as the level stands at construction. The level must not change while this is in use.
class Ways {
 public:
  Ways(const Level& level, Team team, std::vector<Vec3> starts, std::span<const TrickJump> jumps);

  /// The trick jumps on the way to the goal, in order; usually none. Nothing if there is no way.
  [[nodiscard]] std::optional<std::vector<TrickJump>> jumps_to(const nav::Goal& goal) const;
  [[nodiscard]] bool leads_to(const nav::Goal& goal) const { return leg_to(goal).has_value(); }
  /// Where the way to the goal ends. Nothing if there is no way.
  [[nodiscard]] std::optional<Vec3> end_of_way(const nav::Goal& goal) const;

  /// What is in the way of a goal that has none. Empty if no state of the level gives one.
  [[nodiscard]] std::vector<nav::Obstacle> obstacles_to(const nav::Goal& goal) const;
  /// The place that can be reached and is nearest to the point. Nothing if the starts are all outside the graph.
  [[nodiscard]] std::optional<Vec3> nearest_to(Vec3 point) const;
  /// Whether no start is in the graph, or a short straight walk from it.
  [[nodiscard]] bool starts_outside_graph() const;
  /// For a player outside the graph, as on a vehicle's roof: the points of the graph that a short straight walk leads
  /// to.
  [[nodiscard]] std::vector<Vec3> ways_into_graph(Vec3 start) const;

 private:
  /// What can be reached from the starts, or from the end of one jump.
  struct Leg {
    std::vector<Vec3> starts;
    nav::NodeSet reached;
    std::vector<TrickJump> jumps;  ///< Those that lead to this leg.
  };

  [[nodiscard]] Leg leg_from(std::vector<Vec3> starts, std::vector<TrickJump> jumps) const;
  [[nodiscard]] std::optional<Vec3> walk_straight(Vec3 from, Vec3 toward,
                                                  const std::function<bool(Vec3)>& is_there) const;
  /// Where a goal can be reached from a leg without the graph: at a start, or straight ahead of one outside the graph.
  [[nodiscard]] std::optional<Vec3> direct_end(const Leg& leg, const nav::Goal& goal) const;
  [[nodiscard]] bool reaches(const Leg& leg, const nav::Goal& goal) const;
  [[nodiscard]] std::optional<std::size_t> leg_to(const nav::Goal& goal) const;

  const Level& level_;
  nav::Navigator navigator_;
  std::vector<Leg> legs_;  ///< Those with fewer jumps come first.
};

}  // namespace gentity::plan
