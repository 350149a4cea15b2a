#include "nav/graph_file.hpp"

#include <algorithm>
#include <cstring>

#include "nav/cache_file.hpp"

namespace gentity::nav {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view graph_extension = ".nav";

static_assert(sizeof(Node) == 16 && sizeof(Edge) == 24 && sizeof(EdgeDetail) == 48, "padding would be cached too");

void for_each_array(auto& graph, const auto& visit) {
  visit(graph.nodes);
  visit(graph.edges);
  visit(graph.details);
  visit(graph.path_points);
  visit(graph.steps);
  visit(graph.need_sets);
  visit(graph.needs);
  visit(graph.landmarks);
}

void append_bytes(std::string& bytes, const void* data, std::size_t size) {
  if (size != 0) bytes.append(static_cast<const char*>(data), size);
}

bool take_bytes(std::string_view& bytes, void* data, std::size_t size) {
  if (size > bytes.size()) return false;
  if (size != 0) std::memcpy(data, bytes.data(), size);
  bytes.remove_prefix(size);
  return true;
}

/// Whether every id points inside its array.
bool is_consistent(const Graph& graph) {
  const auto fits = [](Range range, const auto& array) {
    return std::uint64_t{range.first} + range.count <= array.size();
  };
  const auto is_gate = [&](GateId id) { return id < graph.survey.gates.size(); };
  const auto is_sound_edge = [&](const Edge& edge) {
    const bool has_detail = edge.detail < graph.details.size();
    return edge.from < graph.nodes.size() && edge.to < graph.nodes.size() && edge.needs < graph.need_sets.size() &&
           (has_detail || edge.detail == no_id) &&
           (edge.kind < EdgeKind::operate ||
            (edge.kind == EdgeKind::operate && has_detail && is_gate(graph.details[edge.detail].gate)));
  };
  return graph.landmarks.size() == graph.nodes.size() && std::ranges::all_of(graph.edges, is_sound_edge) &&
         std::ranges::is_sorted(graph.edges, {}, &Edge::from) &&
         std::ranges::all_of(graph.nodes,
                             [&](const Node& node) { return node.floor == no_gate || is_gate(node.floor); }) &&
         std::ranges::all_of(graph.details,
                             [&](const EdgeDetail& detail) {
                               return fits(detail.path, graph.path_points) && fits(detail.steps, graph.steps);
                             }) &&
         std::ranges::all_of(graph.steps, [&](EdgeId id) { return id < graph.edges.size(); }) &&
         std::ranges::all_of(graph.need_sets, [&](Range set) { return fits(set, graph.needs); }) &&
         std::ranges::all_of(graph.needs, is_gate, &Need::gate);
}

}  // namespace

std::string graph_bytes(const Graph& graph) {
  std::string bytes;
  for_each_array(graph, [&](const auto& array) {
    const std::uint64_t count = array.size();
    append_bytes(bytes, &count, sizeof count);
    append_bytes(bytes, array.data(), count * sizeof array.front());
  });
  return bytes;
}

std::optional<Graph> read_cached_graph(const fs::path& folder, std::uint64_t key, const Survey& survey) {
  const std::optional<std::string> file = read_cache_file(folder, key, graph_extension);
  if (!file) return std::nullopt;
  std::string_view bytes = *file;
  bool is_whole = true;
  Graph graph{.survey = survey, .key = key};
  for_each_array(graph, [&](auto& array) {
    std::uint64_t count = 0;
    is_whole = is_whole && take_bytes(bytes, &count, sizeof count) && count <= bytes.size() / sizeof array.front();
    if (!is_whole) return;
    array.resize(count);
    take_bytes(bytes, array.data(), count * sizeof array.front());
  });
  if (!is_whole || !is_consistent(graph)) return std::nullopt;
  index_graph(graph);
  return graph;
}

void write_cached_graph(const fs::path& folder, const Graph& graph) {
  write_cache_file(folder, graph.key, graph_extension, graph_bytes(graph));
}

}  // namespace gentity::nav
