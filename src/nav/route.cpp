// The search for a route, and for what is in the way of one.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <queue>

#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/classes/door.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/queries.hpp"
#include "gentity/logging.hpp"
#include "nav/geometry.hpp"
#include "nav/navigator.hpp"

namespace gentity::nav {
namespace {

constexpr std::uint32_t closed = no_id;
constexpr std::uint32_t cost_of_a_crowd = 1500;
/// So that the search for obstacles goes a long way round rather than through one more.
constexpr std::uint32_t cost_of_an_obstacle = 200'000;

struct FoundPath {
  NodeId start = no_id;
  std::vector<EdgeId> edges;
  Vec3 end;
};

/// A*, with the landmarks' bounds. `cost_of` gives an edge's cost, or `closed`.
std::optional<FoundPath> search(const Graph& graph, std::span<const NodeId> starts,
                                std::vector<Navigator::Ending> endings, const auto& cost_of) {
  if (starts.empty() || endings.empty()) return std::nullopt;
  enum Mark : std::uint8_t { is_ending = 1, is_done = 2 };
  struct Visit {
    std::uint32_t cost = closed;
    EdgeId by = no_id;
  };
  std::vector<Visit> visits(graph.nodes.size());
  std::vector<std::uint8_t> marks(graph.nodes.size());
  std::ranges::sort(endings, {}, [](const Navigator::Ending& ending) { return std::pair(ending.node, ending.edge); });
  LandmarkCosts goal = graph.landmarks[endings.front().node];
  for (const Navigator::Ending& ending : endings) {
    marks[ending.node] = is_ending;
    for (std::size_t i = 0; i < goal.size(); ++i) goal[i] = std::max(goal[i], graph.landmarks[ending.node][i]);
  }

  // A grid has very many routes of almost the same cost. The bound is raised by an eighth, so that the search keeps
  // to one of them.
  std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> open;
  const auto offer = [&](NodeId node, Visit visit) {
    visits[node] = visit;
    const std::uint64_t bound = least_cost(graph.landmarks[node], goal);
    open.push((visit.cost + bound + bound / 8) << 24 | node);
  };
  static_assert(most_nodes < 1 << 24);
  for (const NodeId start : starts) offer(start, {.cost = 0});

  const Navigator::Ending* best = nullptr;
  std::uint64_t best_cost = closed;
  while (!open.empty() && open.top() >> 24 < best_cost) {
    const auto node = static_cast<NodeId>(open.top() & 0xFFFFFF);
    open.pop();
    if ((marks[node] & is_done) != 0) continue;
    marks[node] |= is_done;
    const std::uint64_t here = visits[node].cost;
    if ((marks[node] & is_ending) != 0) {
      for (const Navigator::Ending& ending : std::ranges::equal_range(endings, node, {}, &Navigator::Ending::node)) {
        const std::uint64_t cost = here + ending.cost + (ending.edge != no_id ? cost_of(graph.edges[ending.edge]) : 0U);
        if (cost >= best_cost) continue;
        best = &ending;
        best_cost = cost;
      }
    }
    for (const Edge& edge : graph.edges_from(node)) {
      if (here + edge.cost >= visits[edge.to].cost || (marks[edge.to] & is_done) != 0) continue;
      const std::uint64_t cost = here + cost_of(edge);
      if (cost < visits[edge.to].cost) offer(edge.to, {static_cast<std::uint32_t>(cost), graph.id_of(edge)});
    }
  }
  if (best == nullptr) return std::nullopt;

  FoundPath path{.start = best->node, .end = best->end};
  if (best->edge != no_id) path.edges.push_back(best->edge);
  for (; visits[path.start].by != no_id; path.start = graph.edges[path.edges.back()].from)
    path.edges.push_back(visits[path.start].by);
  std::ranges::reverse(path.edges);
  return path;
}

void add_point(std::vector<Vec3>& points, Vec3 point) {
  if (point == path_break || (!points.empty() && length(point - points.back()) < 1)) return;
  const std::size_t count = points.size();
  const bool goes_straight_on = count >= 2 && dot(normalized(point - points[count - 1]),
                                                  normalized(points[count - 1] - points[count - 2])) > 0.9999F;
  if (goes_straight_on) points.pop_back();
  points.push_back(point);
}

void add_points(const Graph& graph, const Edge& edge, std::vector<Vec3>& points) {
  for (const EdgeId step : graph.steps_of(edge)) add_points(graph, graph.edges[step], points);
  for (const Vec3 point : graph.path_of(edge)) add_point(points, point);
  add_point(points, graph.nodes[edge.to].origin);
}

/// A player does not zigzag along the grid, so a few straight edges in a row take the time of their chord.
float route_seconds(const Graph& graph, std::span<const EdgeId> edges) {
  constexpr std::size_t most_in_a_chord = 6;
  const auto is_straight = [&](EdgeId id) {
    return graph.edges[id].detail == no_id && graph.edges[id].kind <= EdgeKind::swim && graph.edges[id].needs == 0;
  };
  float ms = 0;
  for (std::size_t first = 0, end = 1; first < edges.size(); first = end++) {
    while (end < edges.size() && end - first < most_in_a_chord && is_straight(edges[first]) && is_straight(edges[end]))
      ++end;
    float time = 0;
    float along = 0;
    for (const EdgeId id : edges.subspan(first, end - first)) {
      time += static_cast<float>(graph.edges[id].ms);
      along += length(graph.nodes[graph.edges[id].to].origin - graph.nodes[graph.edges[id].from].origin);
    }
    const float chord =
        length(graph.nodes[graph.edges[edges[end - 1]].to].origin - graph.nodes[graph.edges[edges[first]].from].origin);
    // A chord much shorter than the way goes through a corner.
    ms += along > 0 ? time * std::max(chord / along, 0.88F) : time;
  }
  return ms / 1000;
}

Obstacle obstacle_for(const Level& level, const Survey& survey, Need need) {
  const Gate* gate = &survey.gates[need.gate];
  const bool is_switch = gate->kind == GateKind::mover_switch;
  if (is_switch) gate = &survey.gates[survey.movers[gate->opens.front()].rest];
  const Entity entity = entity_of(level, *gate);
  const bool is_door = is_switch || (need.present == 0 && level.find<et::DoorLock>(entity) != nullptr);
  using enum Obstacle::Reason;
  return {entity, gate->map_index,
          !entity                          ? missing
          : is_door                        ? locked
          : need.present != 0              ? missing
          : gate->kind == GateKind::hazard ? hurts
                                           : stands};
}

std::string obstacle_name(const Level& level, const Obstacle& obstacle) {
  if (!level.alive(obstacle.entity)) return fmt::format("entity {} of the map", obstacle.map_index);
  if (std::string title = et::objective_title(level, obstacle.entity); !title.empty()) return title;
  const std::string_view name = level.targetname(obstacle.entity);
  return entity_label(level, obstacle.entity) + (name.empty() ? "" : ' ' + in_quotes(name));
}

}  // namespace

std::optional<Route> Navigator::route_from_nodes(std::span<const NodeId> starts, const Goal& goal,
                                                 const Avoidance& avoid) const {
  return route_to(starts, endings(goal), avoid);
}

std::optional<Route> Navigator::route_to_node(std::span<const NodeId> starts, NodeId end,
                                              const Avoidance& avoid) const {
  return route_to(starts, {{.node = end, .end = graph_->nodes[end].origin}}, avoid);
}

std::optional<Route> Navigator::route_to(std::span<const NodeId> starts, std::vector<Ending> ends,
                                         const Avoidance& avoid) const {
  const Graph& graph = *graph_;
  const auto is_banned = [&](EdgeId id) { return std::ranges::find(avoid.banned, id) != avoid.banned.end(); };
  const bool avoids = !avoid.banned.empty() || !avoid.crowded.empty();
  std::optional<FoundPath> path = search(graph, starts, std::move(ends), [&](const Edge& edge) {
    if (!is_open(edge)) return closed;
    const std::uint32_t cost = edge.cost + (avoid.surcharges.empty() ? 0U : avoid.surcharges[edge.to]);
    if (!avoids) return cost;
    if (is_banned(graph.id_of(edge)) || std::ranges::any_of(graph.steps_of(edge), is_banned)) return closed;
    const Bounds line = bounds_of(graph.nodes[edge.from].origin, graph.nodes[edge.to].origin);
    const bool is_crowded = std::ranges::any_of(avoid.crowded, [&](const Bounds& box) { return overlap(box, line); });
    return cost + (is_crowded ? cost_of_a_crowd : 0);
  });
  if (!path) return std::nullopt;

  Route route{.points = {graph.nodes[path->start].origin},
              .start = path->start,
              .edges = std::move(path->edges),
              .end = path->end};
  for (const EdgeId id : route.edges) add_points(graph, graph.edges[id], route.points);
  const float last_walk =
      length(route.end - route.points.back()) / std::max(graph.survey.movement.running_speed(), 1.0F);
  route.seconds = route_seconds(graph, route.edges) + last_walk;
  add_point(route.points, route.end);
  return route;
}

std::optional<Route> Navigator::route(std::span<const Vec3> from, const Goal& goal, const Avoidance& avoid) const {
  return route_from_nodes(nodes_at(from), goal, avoid);
}

std::vector<Obstacle> Navigator::obstacles(const Level& level, std::span<const Vec3> from, const Goal& goal,
                                           const std::function<bool(Entity)>& may_change) const {
  const Graph& graph = *graph_;
  const Survey& survey = graph.survey;
  std::map<Need, bool> can_be_met;
  const auto can_meet = [&](Need need) {
    const auto [known, is_new] = can_be_met.try_emplace(need);
    if (is_new) known->second = !may_change || may_change(obstacle_for(level, survey, need).entity);
    return known->second;
  };
  const std::optional<FoundPath> path = search(graph, nodes_at(from), endings(goal), [&](const Edge& edge) {
    const auto stays_in_the_way = [&](const StraySolid& stray) {
      return meets(edge, stray.volume) && !may_change(stray.entity);
    };
    if (edge.only_after_switch) return closed;
    if (may_change && is_behind_stray(edge) && std::ranges::any_of(state_.strays, stays_in_the_way)) return closed;
    std::uint32_t cost = edge.cost + (is_behind_stray(edge) ? cost_of_an_obstacle : 0);
    for (const Need need : graph.needs_of(edge)) {
      if (is_met(need)) continue;
      if (!can_meet(need)) return closed;
      // A mover that returns is at its far end only within an errand.
      const MoverInfo* mover = survey.mover_of(need.gate);
      if (need.present != 0 && mover != nullptr && mover->returns && mover->rest != need.gate) return closed;
      // What is there is likelier to be the cause than what is not, and a door that stays locked is no stage of a game.
      cost += cost_of_an_obstacle * (mover != nullptr ? 4 : need.present != 0 ? 2 : 1);
    }
    return cost;
  });

  std::vector<Obstacle> found;
  const auto add = [&](const Obstacle& obstacle) {
    const auto same = [&](const Obstacle& known) {
      return known.entity == obstacle.entity && known.map_index == obstacle.map_index;
    };
    if (std::ranges::none_of(found, same)) found.push_back(obstacle);
  };
  for (const EdgeId id : path ? path->edges : std::vector<EdgeId>()) {
    const Edge& edge = graph.edges[id];
    for (const Need need : graph.needs_of(edge)) {
      if (!is_met(need)) add(obstacle_for(level, survey, need));
    }
    for (const StraySolid& stray : state_.strays) {
      if (!is_behind_stray(edge) || !meets(edge, stray.volume)) continue;
      const Record* record = find_record(level, stray.entity);
      add({stray.entity, record != nullptr ? record->map_index : -1});
    }
  }
  return found;
}

std::string describe(const Level& level, const Obstacle& obstacle) {
  const std::string name = obstacle_name(level, obstacle);
  switch (obstacle.reason) {
    case Obstacle::Reason::stands: return name + " stands";
    case Obstacle::Reason::locked: return name + " is locked";
    case Obstacle::Reason::hurts: return name + " is deadly";
    case Obstacle::Reason::missing: break;
  }
  if (!level.alive(obstacle.entity)) return name + " is gone";
  return name + (et::is_constructible(level, obstacle.entity) ? " is not built" : " is not in place");
}

}  // namespace gentity::nav
