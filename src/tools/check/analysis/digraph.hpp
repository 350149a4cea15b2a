// Searches of a directed graph. They do not recurse, so a long chain cannot overflow the stack.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace gentity::check {

/// For each vertex, its successors.
using Digraph = std::vector<std::vector<std::size_t>>;

/// For each vertex, whether it is a root or a path leads to it from one.
std::vector<bool> reachable_from(const Digraph& graph, std::vector<std::size_t> roots);

/// The strongly connected components that contain a cycle, in reverse topological order. Each lists its vertices in
/// depth-first order.
std::vector<std::vector<std::size_t>> cyclic_components(const Digraph& graph);

}  // namespace gentity::check
