#include "nav/graph_file.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <cstring>

#include "gentity/diagnostic.hpp"
#include "platform/file.hpp"

namespace gentity::nav {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t most_cached_bytes = std::uintmax_t{1} << 30;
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

fs::path graph_path(const fs::path& folder, std::uint64_t key) {
  return folder / fmt::format("{:016x}{}", key, graph_extension);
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

void remove_oldest_graphs(const fs::path& folder) {
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const bool is_ours = entry.path().filename().string().size() == graph_path({}, 0).string().size() &&
                         entry.path().extension() == graph_extension;
    if (is_ours && entry.is_regular_file()) files.emplace_back(entry.last_write_time(), entry.path());
  }
  std::ranges::sort(files, std::greater{});
  std::uintmax_t total = 0;
  for (const auto& [time, path] : files) {
    total += fs::file_size(path);
    if (total > most_cached_bytes) fs::remove(path);
  }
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
  std::string file;
  try {
    std::error_code error;
    if (!fs::is_regular_file(graph_path(folder, key), error)) return std::nullopt;
    file = read_file(graph_path(folder, key));
  } catch (const InputError&) {
    return std::nullopt;
  }
  std::string_view bytes = file;
  std::uint64_t checksum = 0;
  bool is_whole = take_bytes(bytes, &checksum, sizeof checksum) &&
                  checksum == XXH3_64bits_withSeed(bytes.data(), bytes.size(), key);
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
  try {
    fs::create_directories(folder);
    const fs::path path = graph_path(folder, graph.key);
    // A link or a pipe of that name is not a graph that was cached here.
    if (const fs::file_status status = fs::symlink_status(path); fs::exists(status) && !fs::is_regular_file(status))
      return;
    const std::string bytes = graph_bytes(graph);
    const std::uint64_t checksum = XXH3_64bits_withSeed(bytes.data(), bytes.size(), graph.key);
    std::string header;
    append_bytes(header, &checksum, sizeof checksum);
    OutputFile file(path);
    file.write(header);
    file.write(bytes);
    file.commit();
    remove_oldest_graphs(folder);
  } catch (const InputError&) {            // NOLINT(bugprone-empty-catch): the graph is built again next time
  } catch (const fs::filesystem_error&) {  // NOLINT(bugprone-empty-catch): likewise
  }
}

}  // namespace gentity::nav
