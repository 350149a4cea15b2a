#include "nav/draft.hpp"

#include <algorithm>
#include <numeric>

#include "nav/geometry.hpp"

namespace gentity::nav {
namespace {

/// Places in one cell are one node if they are no further apart in height.
constexpr float same_level = 24;

int cell_of(float coordinate) { return to_int(std::floor(coordinate / cell_size)); }

std::uint64_t cell_key(int x, int y) {
  return std::uint64_t{static_cast<std::uint32_t>(x)} << 32 | static_cast<std::uint32_t>(y);
}

template <class T>
Range append(std::vector<T>& all, const std::vector<T>& more) {
  const Range range{static_cast<std::uint32_t>(all.size()), static_cast<std::uint32_t>(more.size())};
  all.insert(all.end(), more.begin(), more.end());
  return range;
}

}  // namespace

Vec3 cell_center(Vec3 point) {
  const auto middle = [](float coordinate) { return (static_cast<float>(cell_of(coordinate)) + 0.5F) * cell_size; };
  return {middle(point.x), middle(point.y), point.z};
}

NodeId Draft::find(const Node& place) const {
  const auto cell = newest_in_cell_.find(cell_key(cell_of(place.origin.x), cell_of(place.origin.y)));
  if (cell == newest_in_cell_.end()) return no_id;
  NodeId best = no_id;
  float least = same_level;
  for (NodeId id = cell->second; id != no_id; id = older_in_cell_[id]) {
    const Node& node = nodes_[id];
    const float apart =
        std::fabs(node.origin.z - place.origin.z) + (flat_distance(node.origin, place.origin) > 1 ? 0.5F : 0);
    if (node.floor != place.floor || node.swimming != place.swimming || apart > least) continue;
    best = id;
    least = apart;
  }
  return best;
}

std::vector<NodeId> Draft::nodes_in(const Bounds& box) const {
  std::vector<NodeId> found;
  const auto consider = [&](NodeId id) {
    if (overlap(box, {nodes_[id].origin, nodes_[id].origin})) found.push_back(id);
  };
  const Vec3 size = box.maxs - box.mins;
  if (!(size.x * size.y < cell_size * cell_size * static_cast<float>(nodes_.size()))) {
    for (NodeId id = 0; id < nodes_.size(); ++id) consider(id);
    return found;
  }
  for (int x = cell_of(box.mins.x); x <= cell_of(box.maxs.x); ++x) {
    for (int y = cell_of(box.mins.y); y <= cell_of(box.maxs.y); ++y) {
      const auto cell = newest_in_cell_.find(cell_key(x, y));
      if (cell == newest_in_cell_.end()) continue;
      for (NodeId id = cell->second; id != no_id; id = older_in_cell_[id]) consider(id);
    }
  }
  return found;
}

NodeId Draft::add(const Node& place) {
  const auto id = static_cast<NodeId>(nodes_.size());
  nodes_.push_back(place);
  areas_.push_back(id);
  NodeId& newest =
      newest_in_cell_.try_emplace(cell_key(cell_of(place.origin.x), cell_of(place.origin.y)), no_id).first->second;
  older_in_cell_.push_back(std::exchange(newest, id));
  return id;
}

NodeId Draft::root_of(NodeId node) {
  while (areas_[node] != node) node = areas_[node] = areas_[areas_[node]];
  return node;
}

void Draft::update_areas() {
  for (NodeId id = 0; id < areas_.size(); ++id) areas_[id] = root_of(id);
}

std::uint32_t Draft::need_set(std::vector<Need> needs) {
  if (needs.empty()) return 0;
  std::ranges::sort(needs);
  needs.erase(std::unique(needs.begin(), needs.end()), needs.end());
  const auto [known, is_new] = need_sets_.try_emplace(needs, static_cast<std::uint32_t>(graph_.need_sets.size()));
  if (is_new) graph_.need_sets.push_back(append(graph_.needs, needs));
  return known->second;
}

void Draft::add(Link link) {
  Edge edge = link.edge;
  if (link.needs.empty() && !link.detail && edge.kind <= EdgeKind::swim) {
    const auto [older, newer] = std::minmax({root_of(edge.from), root_of(edge.to)});
    areas_[newer] = older;
  }
  edge.needs = need_set(std::move(link.needs));
  if (link.detail) {
    link.detail->path = append(graph_.path_points, link.path);
    link.detail->steps = append(graph_.steps, link.steps);
    edge.detail = static_cast<std::uint32_t>(graph_.details.size());
    graph_.details.push_back(*link.detail);
  }
  graph_.edges.push_back(edge);
}

const Graph& Draft::sorted() {
  std::vector<EdgeId> next(nodes_.size() + 1);
  for (const Edge& edge : graph_.edges) ++next[edge.from + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  graph_.first_edge = next;
  std::vector<Edge> edges(graph_.edges.size());
  std::vector<EdgeId> new_ids;
  new_ids.reserve(edges.size());
  for (const Edge& edge : graph_.edges) edges[new_ids.emplace_back(next[edge.from]++)] = edge;
  for (EdgeId& step : graph_.steps) step = new_ids[step];
  graph_.edges = std::move(edges);
  return graph_;
}

void Draft::update_reached() {
  reached_ = flood_from(sorted(), spawns_, [](const Edge& /*edge*/) { return true; });
  launches_.clear();
  for (const Edge& edge : graph_.edges) {
    if (edge.kind == EdgeKind::launch || edge.kind == EdgeKind::teleport) launches_.push_back(graph_.id_of(edge));
  }
}

NodeSet Draft::nodes_leading_home() const {
  NodeSet leads_home(nodes_.size());
  std::vector<NodeId> found = spawns_;
  for (const NodeId spawn : spawns_) leads_home[spawn] = true;
  ReverseEdges(graph_).flood(graph_, found, [&](const Edge& edge) {
    if (leads_home[edge.from]) return false;
    leads_home[edge.from] = true;
    return true;
  });
  return leads_home;
}

Graph Draft::finish() && {
  sorted();
  graph_.survey = survey_;
  return std::move(graph_);
}

}  // namespace gentity::nav
