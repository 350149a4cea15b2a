// How a follower chooses its next leg. It takes only a leg that a rehearsal from the player's very state has completed.
#include <algorithm>

#include "nav/follower_state.hpp"
#include "nav/geometry.hpp"

namespace gentity::nav {
namespace {

/// A straight leg stands for at most this many steps.
constexpr std::size_t longest_shortcut = 10;
constexpr int between_detours_ms = 200;

class StepChooser {
 public:
  explicit StepChooser(const FollowerTurn& turn)
      : turn_(turn), state_(turn.state), graph_(turn.graph), is_standing_(!state_.leg) {}

  bool run() {
    if (state_.next > state_.steps.size()) return false;
    const std::size_t end = end_of_straight_steps();
    if (end > state_.next)
      return go_straight(end) || (is_standing_ && tries_now() && (go_round(end) || vary(leg_for(state_.next))));
    const EdgeKind kind = edge(state_.next)->kind;
    if (kind == EdgeKind::ride || kind == EdgeKind::operate || !is_ready(state_.next)) return false;
    if (kind == EdgeKind::launch || kind == EdgeKind::teleport) turn_.scene.load(turn_.level, turn_.player, 1e9F);
    const Leg leg = leg_for(state_.next);
    return take(leg, state_.next) || (is_standing_ && (tries_now() || moves_by_itself()) && vary(leg));
  }

 private:
  /// Null for the last step, which goes from the last node to the route's end.
  [[nodiscard]] const Edge* edge(std::size_t step) const {
    return step < state_.steps.size() ? &graph_.edges[state_.steps[step]] : nullptr;
  }
  [[nodiscard]] NodeId node_after(std::size_t step) const {
    return state_.steps.empty() ? state_.start : edge(std::min(step, state_.steps.size() - 1))->to;
  }
  [[nodiscard]] bool tries_now() const { return state_.waited_ms % between_detours_ms < turn_.span.count(); }
  [[nodiscard]] bool moves_by_itself() const {
    const Edge& next = *edge(state_.next);
    return graph_.survey.is_periodic(graph_.nodes[next.from].floor) ||
           graph_.survey.is_periodic(graph_.nodes[next.to].floor);
  }

  /// Whether the route meets its goal on this step's way, and not at its end.
  [[nodiscard]] bool must_pass_goal(std::size_t step) const {
    return step + 1 == state_.steps.size() && !state_.touched_goal && !turn_.goal.contains(state_.end);
  }

  [[nodiscard]] Leg leg_for(std::size_t step) const {
    const Edge* made_by = edge(step);
    Leg leg = turn_.leg_to(node_after(step), made_by != nullptr ? made_by->kind : EdgeKind::walk);
    if (made_by == nullptr) leg.to = state_.end;
    if (made_by == nullptr || made_by->detail == no_id) return leg;
    Leg proven = leg_of(made_by->kind, graph_.details[made_by->detail]);
    proven.to = leg.to;
    proven.floor = leg.floor;
    proven.to_water = leg.to_water;
    return proven;
  }

  /// A lift that is away is waited for outside its shaft, where it cannot come down on the player.
  [[nodiscard]] bool is_ready(std::size_t step) const {
    const Node& node = graph_.nodes[node_after(step)];
    for (std::size_t ahead = step; ahead <= std::min(step + 3, state_.steps.size()); ++ahead) {
      const GateId floor = graph_.nodes[node_after(ahead)].floor;
      const MoverInfo* mover = graph_.survey.mover_of(floor);
      if (mover == nullptr) continue;
      if (mover->periodic || length(turn_.scene.displacement(floor)) < 8 ||
          turn_.scene.entity_for(floor) == turn_.body.state.ground)
        return true;
      if (edge(ahead) != nullptr && edge(ahead)->kind >= EdgeKind::ride) return true;
      return node.floor != floor && !overlap(mover->swept, grown(turn_.body.box + node.origin, 2));
    }
    return true;
  }

  [[nodiscard]] std::size_t end_of_straight_steps() const {
    std::size_t end = state_.next;
    for (; end <= state_.steps.size() && end < state_.next + longest_shortcut; ++end) {
      if (edge(end) != nullptr && (edge(end)->kind > EdgeKind::swim || must_pass_goal(end) || !is_ready(end))) break;
    }
    return end;
  }

  bool take(const Leg& leg, std::size_t last_step) {
    const Trial trial = turn_.rehearse(leg);
    if (trial.outcome != LegOutcome::arrived) return false;
    if (must_pass_goal(last_step) &&
        std::ranges::none_of(trial.path, [&](Vec3 point) { return turn_.goal.contains(point); }))
      return false;
    if (last_step > state_.next) {
      // A shortcut must not hurt, take longer, or set off a lift that the route does not ride.
      int planned_ms = 700;
      for (std::size_t step = state_.next; step <= last_step && edge(step) != nullptr; ++step)
        planned_ms += edge(step)->ms * 3 / 2;
      const bool is_slow = static_cast<float>(trial.ms) * turn_.body.speed_scale > static_cast<float>(planned_ms);
      if (trial.body.damage > 0 || is_slow || (trial.starts_lift && graph_.survey.mover_of(leg.floor) == nullptr))
        return false;
    }
    turn_.begin_leg(leg, last_step + 1);
    return true;
  }

  /// Whether a swimmer has only open water up to the end of this step. That is worth a trace, since to rehearse a swim
  /// costs more than any other move.
  [[nodiscard]] bool is_open_water(std::size_t last_step) const {
    if (!turn_.body.floats() || edge(last_step) == nullptr) return false;
    for (std::size_t step = state_.next; step <= last_step; ++step) {
      const Node& node = graph_.nodes[edge(step)->to];
      if (!node.swimming || node.harmful || edge(step)->detail != no_id || edge(step)->needs != 0) return false;
    }
    const Trace way =
        turn_.scene.trace(turn_.body.state.origin, graph_.nodes[edge(last_step)->to].origin, turn_.body.box);
    return way.fraction == 1 && !way.start_solid;
  }

  bool go_straight(std::size_t end) {
    for (std::size_t count = end - state_.next; count > 0 && turn_.is_thrifty; count /= 2) {
      if (!is_open_water(state_.next + count - 1)) continue;
      turn_.begin_leg(leg_for(state_.next + count - 1), state_.next + count);
      return true;
    }
    for (std::size_t count = end - state_.next; count > 0; count /= 2) {
      if (take(leg_for(state_.next + count - 1), state_.next + count - 1)) return true;
    }
    // The builder lets a walk go under a gate that leaves room to duck.
    Leg ducked = leg_for(state_.next);
    return is_standing_ && !std::exchange(ducked.crouched, true) && take(ducked, state_.next);
  }

  /// Tries to pass what is in the way on the right, so that two who meet do not step the same way, and then on the
  /// left.
  bool go_round(std::size_t end) {
    const Vec3 origin = turn_.body.state.origin;
    for (const float side : {44.0F, -44.0F, 76.0F, -76.0F}) {
      for (const std::size_t count : {3, 5}) {
        const std::size_t last = std::min(state_.next + count, end) - 1;
        Leg leg = leg_for(last);
        const Vec3 heading = normalized(flat(leg.to - origin));
        leg.kind = EdgeKind::walk;
        leg.via = origin + heading * 24 + right_of(heading) * side;
        if (take(leg, last)) return true;
      }
    }
    return false;
  }

  bool vary(Leg leg) {
    std::vector<Leg> legs = turn_.variations(leg);
    if (must_pass_goal(state_.next)) {
      leg.air = AirControl::through;
      leg.aim = center(turn_.goal.area);
      for (const Leg& through : turn_.variations(leg)) legs.push_back(through);
    }
    return std::ranges::any_of(legs, [&](const Leg& varied) { return take(varied, state_.next); });
  }

  const FollowerTurn& turn_;
  FollowerState& state_;
  const Graph& graph_;
  bool is_standing_;  ///< The latest leg is over.
};

}  // namespace

bool take_next_steps(const FollowerTurn& turn) { return StepChooser(turn).run(); }

}  // namespace gentity::nav
