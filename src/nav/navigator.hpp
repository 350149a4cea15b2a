// Questions about where a team can go, as a level stands.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "nav/gate_state.hpp"
#include "nav/goal.hpp"

namespace gentity::nav {

struct Route {
  std::vector<Vec3> points;  ///< A player's origins, from the start to the goal.
  float seconds = 0;         ///< At running speed, with no sprint, and with the mean wait for lifts.
  NodeId start = no_id;
  std::vector<EdgeId> edges;
  Vec3 end;  ///< Where the player stops: at the last node, or a short walk from it.
};

/// What a player can do after coming to a node.
enum class Ground : std::uint8_t {
  unreached,
  two_way,  ///< A spawn point can be reached again.
  one_way,  ///< No spawn point can, but the player is not confined.
  pit,      ///< The player is confined to a small place with no way out, and nothing there kills them.
};

struct Pit {
  Vec3 origin;  ///< A place in it.
  Bounds bounds;
  std::size_t nodes = 0;
};

struct GroundMap {
  std::vector<Ground> nodes;  ///< By node.
  std::vector<Pit> pits;      ///< Largest first.
};

/// What keeps a team from a goal.
struct Obstacle {
  enum class Reason : std::uint8_t { stands, locked, hurts, missing };

  Entity entity;       ///< Null if it is gone.
  int map_index = -1;  ///< -1 if it was made during play.
  Reason reason = Reason::stands;
};

/// A clause such as "the main gate stands" or "the bridge is not built".
std::string describe(const Level& level, const Obstacle& obstacle);

/// Edges that a route should keep off.
struct Avoidance {
  std::span<const EdgeId> banned;
  std::span<const Bounds> crowded;           ///< Nodes in these boxes cost extra.
  std::span<const std::uint8_t> surcharges;  ///< By node, in milliseconds; or empty.
};

/// A graph with one state of its gates. It keeps no reference to a level, and its functions are safe on any thread.
/// Making one takes microseconds.
class Navigator {
 public:
  Navigator(const Level& level, Team team);
  Navigator(std::shared_ptr<const Graph> graph, GateState state);

  [[nodiscard]] const Graph& graph() const { return *graph_; }
  [[nodiscard]] const GateState& state() const { return state_; }
  [[nodiscard]] bool is_open(const Edge& edge) const {
    return open_need_sets_[edge.needs] != 0 && !edge.only_after_switch && !is_behind_stray(edge);
  }

  /// The node where a player at this point is, or comes down; `no_id` if there is none.
  [[nodiscard]] NodeId node_at(Vec3 point) const;

  /// The nodes that can be reached from any of these points.
  [[nodiscard]] NodeSet reach(std::span<const Vec3> from) const;
  [[nodiscard]] bool reaches(const NodeSet& reached, const Goal& goal) const;

  /// The best route from any of these points.
  [[nodiscard]] std::optional<Route> route(std::span<const Vec3> from, const Goal& goal,
                                           const Avoidance& avoid = {}) const;
  [[nodiscard]] std::optional<Route> route(Vec3 from, const Goal& goal) const { return route({&from, 1}, goal); }

  /// A small set of gates that would have to change for there to be a route, in the order in which it meets them. Empty
  /// if there is a route, or none in any state. `level` only supplies the entities. With `may_change`, the
  /// entities that it refuses stay as they are.
  [[nodiscard]] std::vector<Obstacle> obstacles(const Level& level, std::span<const Vec3> from, const Goal& goal,
                                                const std::function<bool(Entity)>& may_change = {}) const;

  /// Sorts the ground that can be reached from these spawn points.
  [[nodiscard]] GroundMap ground(std::span<const Vec3> spawns) const;

  // What the above are made of.

  /// A way of arriving: at a node, by a short walk from it, or in passing on one of its edges.
  struct Ending {
    NodeId node = no_id;
    EdgeId edge = no_id;
    Vec3 end;
    std::uint32_t cost = 0;
  };
  [[nodiscard]] std::vector<Ending> endings(const Goal& goal) const;
  [[nodiscard]] std::vector<NodeId> nodes_at(std::span<const Vec3> points) const;
  /// The nearest nodes to which a player at this origin has a clear line. With a `floor`, those on that gate.
  [[nodiscard]] std::vector<NodeId> nodes_near(Vec3 origin, GateId floor, std::size_t most) const;
  [[nodiscard]] std::optional<Route> route_from_nodes(std::span<const NodeId> starts, const Goal& goal,
                                                      const Avoidance& avoid = {}) const;
  [[nodiscard]] std::optional<Route> route_to_node(std::span<const NodeId> starts, NodeId end,
                                                   const Avoidance& avoid = {}) const;
  [[nodiscard]] bool is_behind_stray(const Edge& edge) const {
    return !behind_strays_.empty() && behind_strays_[graph_->id_of(edge)];
  }
  /// Traces a crouching player against the map and the gates that block.
  [[nodiscard]] Trace trace(Vec3 from, Vec3 to) const;

 private:
  void apply_state();
  [[nodiscard]] std::optional<Route> route_to(std::span<const NodeId> starts, std::vector<Ending> ends,
                                              const Avoidance& avoid) const;
  [[nodiscard]] bool is_met(Need need) const {
    return need.present != 0 ? state_.present[need.gate] : !state_.blocks[need.gate];
  }
  [[nodiscard]] bool meets(const Edge& edge, const Volume& volume) const;
  [[nodiscard]] std::optional<Vec3> walk_into(const Node& node, const Goal& goal) const;

  std::shared_ptr<const Graph> graph_;
  GateState state_;
  std::vector<std::uint8_t> open_need_sets_;
  std::vector<bool> behind_strays_;  ///< By edge; empty if there are no strays.
};

}  // namespace gentity::nav
