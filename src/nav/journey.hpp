// The inside of a `Runner`. runner.cpp runs along the route, and runner_moves.cpp makes the moves that are not plain.
#pragma once

#include "nav/follower.hpp"
#include "nav/leg.hpp"
#include "nav/live_scene.hpp"
#include "nav/runner.hpp"

namespace gentity::nav {

/// A route's places are counted from 0, which is its first node. Edge N leads from place N to the next.
class Runner::Journey {
 public:
  Journey(std::shared_ptr<const Graph> graph, const WalkGrid& grid)
      : graph_(std::move(graph)), grid_(grid), scene_(graph_->survey) {}

 private:
  friend class Runner;

  /// All that goes into one pace.
  struct Moment {
    const PlayerView& view;
    const Navigator& navigator;
    const PlayerState& state;
    Time span;
    bool floats;
  };

  /// Tells when a player has stayed near one place for too long.
  struct Anchor {
    /// It starts afresh after saying yes.
    bool holds(const Moment& now, float reach, Time limit);

    std::optional<Vec3> origin;
    Time since{};
  };

  [[nodiscard]] NodeId node_at(std::size_t place) const {
    return place == 0 ? route_.start : graph_->edges[route_.edges[place - 1]].to;
  }
  [[nodiscard]] Vec3 origin_at(std::size_t place) const { return graph_->nodes[node_at(place)].origin; }
  [[nodiscard]] const Edge& edge_at(std::size_t place) const { return graph_->edges[route_.edges[place]]; }
  [[nodiscard]] std::size_t last_place() const { return route_.edges.size(); }
  [[nodiscard]] bool has_route() const { return status_ == Status::running && !needs_route_; }
  [[nodiscard]] bool is_plain(const Edge& edge) const;

  void begin(Goal goal, const FlowField* field, NodeId node);
  Pace pace(const Moment& now);
  void note_arrival(Vec3 origin);
  void plan(const Moment& now);
  std::span<const std::uint8_t> surcharges(const Moment& now);
  void head_for(std::size_t place, const Moment& now);
  void rejoin(const Moment& now);
  void look_ahead(const Moment& now);
  Pace run(const Moment& now);
  [[nodiscard]] Pace run_at(Vec3 point, bool brakes, const Moment& now) const;
  void set_back();

  bool begin_leg(const Moment& now);
  std::optional<Pace> continue_leg(const Moment& now);
  [[nodiscard]] bool is_being_sent(const Moment& now, const Body& body) const;
  /// Has a follower go to the first place on plain ground from this one on.
  Pace hand_over(std::size_t place, const Moment& now);
  /// Has a follower go toward the goal until the player is on plain ground.
  Pace hand_over_all(const Moment& now);
  std::optional<Pace> continue_following(const Moment& now);
  [[nodiscard]] bool is_on_plain_ground() const;

  std::shared_ptr<const Graph> graph_;
  const WalkGrid& grid_;
  LiveScene scene_;

  NodeId node_ = no_id;
  bool is_on_node_ = false;  ///< The player stands at `node_` now.

  Status status_ = Status::idle;
  Goal goal_;
  const FlowField* field_ = nullptr;
  NodeId goal_node_ = no_id;
  bool needs_route_ = false;
  int setbacks_ = 0;

  Route route_;
  std::size_t target_ = 0;  ///< The place that the player heads for.
  Vec3 line_start_;         ///< Where they began to.
  int rehearsals_ = 0;      ///< Of the edge after the target.
  Time next_look_{};

  Anchor stall_;   ///< The player does not move.
  Anchor dither_;  ///< They move, but get nowhere.
  std::vector<EdgeId> failed_errands_;
  std::vector<std::uint8_t> whims_;  ///< Surcharges by node for this life's long routes; empty until one is needed.

  std::optional<Leg> leg_;
  LegProgress progress_;
  Time leg_span_{};
  std::uint32_t teleport_flag_ = 0;

  std::optional<Follower> follower_;
  std::optional<std::size_t> handed_to_;  ///< The place that the follower goes to, unless that is the goal.
  Vec3 handed_at_;
  Time handed_until_{};
  bool follows_to_ground_ = false;  ///< It was begun by `hand_over_all`.
  EdgeId errand_ = no_id;           ///< The edge whose switch the follower works. That must not be interrupted.
};

}  // namespace gentity::nav
