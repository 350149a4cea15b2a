#include "nav/walk_grid.hpp"

#include <algorithm>

#include "nav/draft.hpp"

namespace gentity::nav {
namespace {

// Surcharges, in milliseconds. A cell takes about 100 to cross.
constexpr std::uint8_t cost_of_a_rim = 30;
constexpr std::uint8_t cost_of_a_brink = 140;
constexpr std::uint8_t cost_beside_a_brink = 25;

/// The index in `compass` of a step of -1, 0 or 1 along each axis, not both 0.
std::size_t direction_of_step(int x, int y) {
  constexpr std::array<std::uint8_t, 9> directions{5, 6, 7, 4, 0, 0, 3, 2, 1};
  return directions[static_cast<std::size_t>(y + 1) * 3 + static_cast<std::size_t>(x + 1)];
}

int sign_of(int value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }

/// How many cells lie from one point to the other, along each axis.
std::pair<int, int> cells_between(Vec3 from, Vec3 to) {
  const Vec3 cells = (cell_center(to) - cell_center(from)) * (1 / cell_size);
  return {to_int(cells.x), to_int(cells.y)};
}

}  // namespace

WalkGrid::WalkGrid(const Graph& graph)
    : graph_(graph), reverse_edges_(graph), cells_(graph.nodes.size()), surcharges_(graph.nodes.size()) {
  const auto is_delicate = [&](Need need) {
    const MoverInfo* mover = graph.survey.mover_of(need.gate);
    return mover != nullptr && (need.present != 0 || !mover->opens_on_approach);
  };
  careful_need_sets_.reserve(graph.need_sets.size());
  for (const Range set : graph.need_sets) {
    const bool is_careful = std::ranges::any_of(std::span(graph.needs).subspan(set.first, set.count), is_delicate);
    careful_need_sets_.push_back(is_careful ? 1 : 0);
  }
  link_cells();
  mark_rims();
}

bool WalkGrid::needs_care(const Edge& edge) const {
  using enum EdgeKind;
  if (edge.kind == swim || edge.kind == climb || edge.kind == descend || edge.kind >= ride) return true;
  const Node& from = graph_.nodes[edge.from];
  const Node& to = graph_.nodes[edge.to];
  return careful_need_sets_[edge.needs] != 0 || from.swimming || to.harmful ||
         graph_.survey.mover_of(from.floor) != nullptr || graph_.survey.mover_of(to.floor) != nullptr;
}

void WalkGrid::link_cells() {
  for (Cell& cell : cells_) cell.next.fill(no_id);
  for (const Edge& edge : graph_.edges) {
    if (edge.kind != EdgeKind::walk || edge.detail != no_id || edge.only_after_switch || needs_care(edge)) continue;
    const Vec3 to = graph_.nodes[edge.to].origin;
    const auto [x, y] = cells_between(graph_.nodes[edge.from].origin, to);
    if (std::max(std::abs(x), std::abs(y)) != 1 || flat_distance(to, cell_center(to)) > 1) continue;
    Cell& cell = cells_[edge.from];
    const std::size_t direction = direction_of_step(x, y);
    if (cell.next[direction] != no_id && edge.needs != 0) continue;
    cell.next[direction] = edge.to;
    cell.gated = static_cast<std::uint8_t>((cell.gated & ~(1U << direction)) | (edge.needs != 0 ? 1U << direction : 0));
  }
}

void WalkGrid::mark_rims() {
  const Survey& survey = graph_.survey;
  std::vector<NodeId> brinks;
  for (NodeId id = 0; id < cells_.size(); ++id) {
    const Node& node = graph_.nodes[id];
    bool is_brink = false;
    for (std::size_t direction = 0; direction < compass_points && !node.swimming && !is_brink; ++direction) {
      if (cells_[id].next[direction] != no_id) continue;
      surcharges_[id] = cost_of_a_rim;
      const Vec3 heading = normalized(compass[direction]);
      const auto leads_on = [&](const Edge& edge) {
        const Vec3 way = flat(graph_.nodes[edge.to].origin - node.origin);
        const bool is_whole_step = edge.kind != EdgeKind::walk || length(way) > cell_size - 4;
        return edge.kind <= EdgeKind::drop && is_whole_step && dot(normalized(way), heading) > 0.9F;
      };
      if (std::ranges::any_of(graph_.edges_from(id), leads_on)) continue;
      const Vec3 raised = node.origin + up(step_height);
      is_brink =
          survey.space->trace(survey.sweep(raised, raised + heading * cell_size, survey.movement.box(true))).fraction ==
          1;
    }
    if (is_brink) brinks.push_back(id);
  }
  for (const NodeId id : brinks) {
    for (const Edge& edge : graph_.edges_from(id)) {
      if (edge.kind != EdgeKind::walk) continue;
      cells_[edge.to].is_near_brink = true;
      surcharges_[edge.to] = std::max(surcharges_[edge.to], cost_beside_a_brink);
    }
    cells_[id].is_brink = cells_[id].is_near_brink = true;
    surcharges_[id] = cost_of_a_brink;
  }
}

NodeId WalkGrid::node_under(Vec3 origin, NodeId hint) const {
  constexpr float half = cell_size / 2;
  constexpr float most_height = 36;
  const auto is_at = [&](NodeId id) {
    const Vec3 apart = abs(graph_.nodes[id].origin - origin);
    return apart.x <= half && apart.y <= half && apart.z < most_height;
  };
  if (hint != no_id) {
    if (is_at(hint)) return hint;
    const Vec3 way = origin - graph_.nodes[hint].origin;
    const auto cells = [](float distance) { return distance > half ? 1 : distance < -half ? -1 : 0; };
    const NodeId next = cells_[hint].next[direction_of_step(cells(way.x), cells(way.y))];
    if (next != no_id && is_at(next)) return next;
  }
  constexpr float reach = 40;
  NodeId nearest = no_id;
  float least = reach * reach;
  graph_.node_cells.visit(around(origin, reach), [&](NodeId id) {
    const Vec3 way = graph_.nodes[id].origin - origin;
    if (dot(way, way) >= least) return;
    least = dot(way, way);
    nearest = id;
  });
  return nearest;
}

NodeId WalkGrid::step(const Navigator& navigator, NodeId from, std::size_t direction) const {
  const Cell& cell = cells_[from];
  const NodeId next = cell.next[direction];
  if (next == no_id || ((cell.gated >> direction & 1) == 0 && navigator.state().strays.empty())) return next;
  const auto is_the_way = [&](const Edge& edge) { return edge.to == next && navigator.is_open(edge); };
  return std::ranges::any_of(graph_.edges_from(from), is_the_way) ? next : no_id;
}

bool WalkGrid::is_straight(const Navigator& navigator, NodeId from, NodeId to) const {
  const auto [x, y] = cells_between(graph_.nodes[from].origin, graph_.nodes[to].origin);
  const bool is_wide = std::abs(x) >= std::abs(y);
  const int longer = std::abs(is_wide ? x : y);
  const int shorter = std::abs(is_wide ? y : x);
  const std::size_t ahead = is_wide ? direction_of_step(sign_of(x), 0) : direction_of_step(0, sign_of(y));
  const std::size_t aside = is_wide ? direction_of_step(0, sign_of(y)) : direction_of_step(sign_of(x), 0);
  const std::size_t askew = direction_of_step(sign_of(x), sign_of(y));
  // Where the line passes between two cells, both must be ground.
  NodeId node = from;
  for (int count = 0, remainder = 0; count < longer; ++count) {
    remainder += shorter;
    const bool shifts = remainder >= longer;
    if (shifts) remainder -= longer;
    node = step(navigator, node, shifts ? askew : ahead);
    if (node == no_id || is_brink(node) || (remainder != 0 && step(navigator, node, aside) == no_id)) return false;
  }
  return node == to;
}

int WalkGrid::room(const Navigator& navigator, NodeId from, std::size_t direction, int most) const {
  int cells = 0;
  for (; cells < most; ++cells) {
    from = step(navigator, from, direction);
    if (from == no_id) break;
  }
  return cells;
}

}  // namespace gentity::nav
