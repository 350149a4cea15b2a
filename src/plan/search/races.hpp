// Tries deeds that land while the map is still reacting to another: during a wait or a move.
#pragma once

#include "plan/search/searches.hpp"

namespace gentity::plan {

class RaceSearch {
 public:
  explicit RaceSearch(StateGraph& graph) : graph_(graph) {}

  /// Tries each deed of the slice once in each of its waits and moves that these edges pass, on the best path there.
  /// Then it tries up to `most_repeats` of the same pairs from other states, waits before moves. Returns the new edges.
  std::vector<int> run(std::span<const int> edges, const Slice& slice, const PathTree& paths, std::size_t most_repeats);
  /// A cheaper search, which tries a deed only in the waits of handlers that it can affect, and repeats nothing.
  void run_direct(std::span<const int> edges, const PathTree& paths);

 private:
  std::vector<int> run_if(std::span<const int> edges, const PathTree& paths, std::size_t most_repeats,
                          const std::function<bool(int handler, const Deed&)>& is_wanted);

  StateGraph& graph_;
  std::set<std::pair<int, Deed>> tried_;  ///< The action of each window, and the deed that landed in it.
};

}  // namespace gentity::plan
