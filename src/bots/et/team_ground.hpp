// The ground that a team can get to from its spawn spots.
#pragma once

#include "nav/navigator.hpp"

namespace gentity::bots {

/// It leaves out what is on the move, such as a vehicle, so that it changes only when a gate or a spawn does.
class TeamGround {
 public:
  TeamGround(std::shared_ptr<const nav::Graph> graph, Team team) : graph_(std::move(graph)), team_(team) {}

  /// Must come before the rest.
  void update(const Level& level);
  /// Goes up with each change.
  [[nodiscard]] int version() const { return version_; }

  [[nodiscard]] const nav::Navigator& navigator() const { return *navigator_; }
  [[nodiscard]] std::span<const Vec3> spawns() const { return spawns_; }
  [[nodiscard]] bool reaches(const nav::Goal& goal) const { return navigator_->reaches(reached_, goal); }
  /// The origins in the goal at which the team can stand unharmed.
  [[nodiscard]] std::vector<Vec3> spots_in(const nav::Goal& goal) const;
  /// The nearest node of that kind; `no_id` if there is none within `reach`.
  [[nodiscard]] nav::NodeId node_near(Vec3 point, float reach) const;
  /// The quickest route from any spawn spot.
  [[nodiscard]] std::optional<nav::Route> route_to(const nav::Goal& goal) const;

 private:
  [[nodiscard]] bool is_footing(nav::NodeId id) const;

  std::shared_ptr<const nav::Graph> graph_;
  Team team_;
  std::optional<nav::Navigator> navigator_;
  std::vector<Vec3> spawns_;
  std::vector<nav::NodeId> spawn_nodes_;
  nav::NodeSet reached_;
  int version_ = 0;
};

/// The nodes to which plain walking leads from `start` without leaving the ball, those with the fewest steps first.
std::vector<nav::NodeId> nodes_by_walk(const nav::Navigator& navigator, nav::NodeId start, float radius);

}  // namespace gentity::bots
