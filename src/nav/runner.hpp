// Takes a player to a goal at little cost, and leaves their view free. It is what bots travel by.
#pragma once

#include <memory>

#include "gentity/controller.hpp"
#include "nav/flow_field.hpp"
#include "nav/pace.hpp"

namespace gentity::nav {

/// On plain ground it reads the `WalkGrid` and makes no trace. It rehearses a jump once, and hands movers, ladders,
/// water and whatever stops it to a `Follower`.
class Runner {
 public:
  enum class Status : std::uint8_t { idle, running, arrived, no_route, stuck };

  /// The grid must outlive the runner.
  Runner(std::shared_ptr<const Graph> graph, const WalkGrid& grid);
  Runner(Runner&& other) noexcept;
  Runner& operator=(Runner&& other) noexcept;
  ~Runner();

  // Each of these costs a search at the next `pace`, except with a field. A jump that is under way is finished first.
  void go_to(Goal goal);
  /// The field must outlive the journey.
  void go_to(const FlowField& field);
  void go_to(NodeId node);
  void stop();
  /// Forgets the goal and any jump, as after a death.
  void reset();

  /// Notes where the player is. Call it in each frame, before the rest.
  void locate(const PlayerState& player);
  /// The movement for the next command. A player who is pushed out of a goal that is not `in_passing` goes back.
  Pace pace(const PlayerView& view, const Navigator& navigator);
  /// Whether the player is in a move that should be finished, so that `pace` has to be called and obeyed.
  [[nodiscard]] bool is_committed() const;
  /// Tells the runner that the player moves by other keys in this frame.
  void stand_by();

  [[nodiscard]] Status status() const;
  /// The node where the player stands, or last stood; `no_id` if there has been none.
  [[nodiscard]] NodeId node() const;
  [[nodiscard]] bool is_on_node() const;
  /// The time of the rest of the route.
  [[nodiscard]] float seconds_left() const;
  /// A place some way along the route, to look toward.
  [[nodiscard]] std::optional<Vec3> place_ahead() const;
  /// The origins along the rest of the route.
  [[nodiscard]] std::vector<Vec3> points_left() const;

 private:
  class Journey;
  std::unique_ptr<Journey> journey_;
};

}  // namespace gentity::nav
