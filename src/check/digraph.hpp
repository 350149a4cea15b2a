// Searches of a directed graph. Neither recurses, so a chain may be as long as a mapper likes.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace gentity::check {

/// For each vertex, those that it leads to.
using Digraph = std::vector<std::vector<std::size_t>>;

/// For each vertex, whether it is a root or a path leads to it from one.
std::vector<bool> reached_from(const Digraph& graph, std::vector<std::size_t> roots);

/// The strongly connected components that hold a cycle. Each comes after those that it leads to, and lists its
/// vertices in the order of a depth-first search.
std::vector<std::vector<std::size_t>> knots_of(const Digraph& graph);

}  // namespace gentity::check
