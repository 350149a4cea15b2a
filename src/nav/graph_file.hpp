// A graph in the cache folder. The file holds this machine's own bytes, and is not meant to be shared.
#pragma once

#include <filesystem>
#include <optional>

#include "nav/graph.hpp"

namespace gentity::nav {

/// All but the survey and the indices.
std::string graph_bytes(const Graph& graph);

/// Nothing if the file is missing, damaged, or of another key.
std::optional<Graph> read_cached_graph(const std::filesystem::path& folder, std::uint64_t key, const Survey& survey);

/// Writes the file whole or not at all, and removes the oldest graphs from a folder that has grown too large. It fails
/// silently.
void write_cached_graph(const std::filesystem::path& folder, const Graph& graph);

}  // namespace gentity::nav
