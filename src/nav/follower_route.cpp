// How a follower gets its route, and when it needs a new one.
#include <algorithm>

#include "engine/level/client.hpp"
#include "engine/level/movers/mover.hpp"
#include "nav/follower_state.hpp"
#include "nav/geometry.hpp"
#include "nav/navigator.hpp"

namespace gentity::nav {
namespace {

constexpr int most_failures = 12;
constexpr std::size_t most_first_nodes = 8;
constexpr float crowd_reach = 256;

/// A vehicle on its way changes the strays all the time, so they are left out.
std::uint64_t hash_of_gates(GateState gates) {
  gates.strays.clear();
  return gates.hash();
}

/// The position of the mover under the player that routes should start from; `no_gate` on other ground.
GateId mover_underfoot(const FollowerTurn& turn) {
  const Entity ground = turn.body.state.ground;
  const auto* mover = turn.level.find<Mover>(ground);
  if (mover == nullptr) return no_gate;
  const Survey& survey = turn.graph.survey;
  GateId best = no_gate;
  for (const GateId id : survey.gates_of_model(turn.level.shared(ground).brush_model)) {
    const MoverInfo* info = survey.mover_of(id);
    if (info == nullptr) continue;
    const bool is_out = mover->state == MoverState::going || mover->state == MoverState::at_end;
    const bool is_better =
        info->periodic ? length(turn.scene.displacement(id)) < length(turn.scene.displacement(best)) : is_out;
    if (best == no_gate || is_better) best = id;
  }
  return best;
}

/// The origins at which the player would be in another player nearby.
std::vector<Bounds> crowded_places(const FollowerTurn& turn) {
  std::vector<Bounds> places;
  for (const Entity other : turn.level.entities_in(around(turn.body.state.origin, crowd_reach), contents::body)) {
    if (other != turn.player && other.slot < max_clients)
      places.push_back(origins_touching(turn.level.shared(other).link.bounds, turn.body.box));
  }
  return places;
}

std::optional<Leg> leg_to_first_node(const FollowerTurn& turn, NodeId node) {
  const Leg plain = turn.leg_to(node);
  if (turn.rehearse(plain).outcome == LegOutcome::arrived) return plain;
  for (const Leg& leg : turn.variations(plain)) {
    if (turn.rehearse(leg).outcome == LegOutcome::arrived) return leg;
  }
  return std::nullopt;
}

void adopt_route(const FollowerTurn& turn, const Route& route, const Leg& first_leg) {
  FollowerState& state = turn.state;
  state.steps.clear();
  for (const EdgeId id : route.edges) {
    state.steps.push_back(id);
    for (const EdgeId step : turn.graph.steps_of(turn.graph.edges[id])) state.steps.push_back(step);
  }
  state.start = route.start;
  state.end = route.end;
  state.needs_route = false;
  state.next_look = turn.level.now() + 500ms;
  if (route.seconds < state.least_seconds - 1) {
    state.least_seconds = route.seconds;
    state.failures = 0;
  }
  turn.begin_leg(first_leg, 0);
}

}  // namespace

void plan_route(const FollowerTurn& turn, const std::shared_ptr<const Graph>& graph) {
  FollowerState& state = turn.state;
  state.leg.reset();
  const bool is_at_rest = length(flat(turn.body.state.velocity)) < 100;
  if (state.touched_goal && (is_at_rest || turn.goal.in_passing)) {
    state.status = Follower::Status::arrived;
    return;
  }
  if (state.failures > most_failures) {
    state.status = Follower::Status::stuck;
    return;
  }
  ++state.routes;
  const Navigator navigator(graph, gate_state(*graph, turn.level, turn.level.get<Client>(turn.player).team));
  state.gates_hash = hash_of_gates(navigator.state());

  const Vec3 origin = turn.body.state.origin;
  const GateId floor = mover_underfoot(turn);
  std::vector<NodeId> near = navigator.nodes_near(origin - turn.scene.displacement(floor), floor, most_first_nodes);
  if (near.empty()) near = navigator.nodes_at({&origin, 1});
  const std::vector<Bounds> crowded = crowded_places(turn);
  const auto route_from = [&](NodeId node) {
    std::optional<Route> route = navigator.route_from_nodes({&node, 1}, turn.goal, {state.banned, crowded});
    // What failed once may work the next time.
    return route || state.banned.empty() ? route
                                         : navigator.route_from_nodes({&node, 1}, turn.goal, {.crowded = crowded});
  };
  // After a failure the player starts from another node, in case the nearest was the trouble.
  if (!near.empty()) std::ranges::rotate(near, near.begin() + std::max(state.failures - 2, 0) % std::ssize(near));
  std::vector<NodeId> unproven;
  for (const NodeId node : near) {
    const std::optional<Leg> leg = leg_to_first_node(turn, node);
    if (!leg) unproven.push_back(node);
    if (const std::optional<Route> route = leg ? route_from(node) : std::nullopt)
      return adopt_route(turn, *route, *leg);
  }
  for (const NodeId node : unproven) {
    if (const std::optional<Route> route = route_from(node)) return adopt_route(turn, *route, turn.leg_to(node));
  }
  state.status = Follower::Status::no_route;
}

void watch_gates(const FollowerTurn& turn, const std::shared_ptr<const Graph>& graph) {
  FollowerState& state = turn.state;
  GateState gates = gate_state(*graph, turn.level, turn.level.get<Client>(turn.player).team);
  const std::uint64_t hash = hash_of_gates(gates);
  if (hash == state.gates_hash && gates.strays.empty()) return;
  const Navigator navigator(graph, std::move(gates));
  bool is_on_errand = false;
  bool is_closed = false;
  for (std::size_t i = 0; i < state.steps.size();) {
    const Edge& edge = graph->edges[state.steps[i]];
    const std::size_t after = i + 1 + graph->steps_of(edge).size();
    is_on_errand = is_on_errand || (edge.kind == EdgeKind::operate && i <= state.next && state.next <= after);
    is_closed = is_closed || (i >= state.next && !navigator.is_open(edge));
    i = after;
  }
  // A change that leaves the route open may still have opened a better one.
  if (!is_on_errand && (is_closed || hash != state.gates_hash)) state.needs_route = true;
}

}  // namespace gentity::nav
