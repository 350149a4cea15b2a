// Builds a navigation graph, by flooding the map from its spawn points with the real movement.
#pragma once

#include "nav/graph.hpp"

namespace gentity::nav {

/// Raise this with any change to what the builder finds, or to the layout of a cached graph.
inline constexpr int graph_version = 3;

/// The graph is the same for any number of threads. With 0, it takes as many as help.
Graph build_graph(const Survey& survey, unsigned threads = 0);

}  // namespace gentity::nav
