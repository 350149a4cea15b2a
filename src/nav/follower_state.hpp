// What a follower remembers between commands, and the steps in which it chooses one.
#pragma once

#include "nav/follower.hpp"
#include "nav/leg.hpp"
#include "nav/live_scene.hpp"

namespace gentity::nav {

struct FollowerState {
  Follower::Status status = Follower::Status::walking;
  bool touched_goal = false;
  bool needs_route = true;

  std::uint64_t graph_key = 0;
  /// The route's edges, with an errand's own steps after it. One more step, to `end`, follows the last.
  std::vector<EdgeId> steps;
  std::size_t next = 0;  ///< The first step that has not been begun.
  NodeId start = no_id;
  Vec3 end;

  std::optional<Leg> leg;
  LegProgress progress;
  Time leg_span{};               ///< Of the latest command.
  bool was_sent = false;         ///< A pad or a teleporter has taken the player in that command.
  int waited_ms = 0;             ///< At the start of the next step.
  bool waits_for_mover = false;  ///< This and the next are of the latest command, and are not saved.
  bool is_wet = false;
  int wedged_ms = 0;  ///< With no leg, off the ground, and yet not falling.

  std::uint64_t gates_hash = 0;
  Time next_look{};  ///< When to see whether the gates have changed.
  std::vector<EdgeId> banned;
  int routes = 0;
  int failures = 0;  ///< Since the goal last came nearer.
  float least_seconds = 1e30F;

  void declare(Fields& fields);
};

/// All that goes into choosing one command.
struct FollowerTurn {
  const Level& level;
  Entity player;
  const Goal& goal;
  const Graph& graph;
  LiveScene& scene;
  FollowerState& state;
  Body body;
  Time span;
  bool is_thrifty = false;  ///< A swim through open water is not rehearsed.

  /// Plays the leg ahead of time.
  [[nodiscard]] Trial rehearse(const Leg& leg) const;
  /// The leg that goes straight to a node.
  [[nodiscard]] Leg leg_to(NodeId id, EdgeKind kind = EdgeKind::walk) const;
  /// Other ways of making a leg, for when the plain one fails.
  [[nodiscard]] std::vector<Leg> variations(const Leg& leg) const;
  void begin_leg(const Leg& leg, std::size_t next_step) const;
  /// Gives up the route. The edge, if any, is kept off in the next.
  void fail(EdgeId edge = no_id) const;
  /// Stays in place. Keys are needed for that only in water.
  [[nodiscard]] Command hold_still() const;
};

/// How far around the player the scene reaches, unless they are about to be thrown further.
inline constexpr float scene_reach = 768;

/// Finds a route from where the player is, and begins the leg to its first node. Sets the status if there is none.
void plan_route(const FollowerTurn& turn, const std::shared_ptr<const Graph>& graph);

/// Asks for a new route if the gates have changed in a way that matters.
void watch_gates(const FollowerTurn& turn, const std::shared_ptr<const Graph>& graph);

/// Begins the furthest of the next steps that can be made from here. Returns false if there is none.
bool take_next_steps(const FollowerTurn& turn);

/// The command of a player who stands at the start of a step that cannot be begun: it works a switch or a door, rides,
/// or waits. Nothing if the step has been finished or given up instead.
std::optional<Command> wait_for_step(const FollowerTurn& turn);

}  // namespace gentity::nav
