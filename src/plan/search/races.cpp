#include "plan/search/races.hpp"

#include "plan/search/sorting.hpp"

namespace gentity::plan {

std::vector<int> RaceSearch::run(std::span<const int> edges, const Slice& slice, const PathTree& paths,
                                 std::size_t most_repeats) {
  return run_if(edges, paths, most_repeats, [&](int handler, const Deed& deed) {
    return Dependencies::has_handler(slice, handler) && graph_.model.covers(slice, deed);
  });
}

void RaceSearch::run_direct(std::span<const int> edges, const PathTree& paths) {
  std::map<int, Slice> slices;
  run_if(edges, paths, 0, [&](int handler, const Deed& deed) {
    const auto [slice, is_new] = slices.try_emplace(handler);
    if (is_new) slice->second = graph_.model.dependencies.slice({&handler, 1});
    return graph_.model.covers(slice->second, deed);
  });
}

std::vector<int> RaceSearch::run_if(std::span<const int> edges, const PathTree& paths, std::size_t most_repeats,
                                    const std::function<bool(int handler, const Deed&)>& is_wanted) {
  const Model& model = graph_.model;
  std::vector<int> sorted(edges.begin(), edges.end());
  sort_stably(sorted, [&](int edge) { return paths.cost_through(edge); });

  // A deed that needs time may miss its window, so a pair counts as tried only once its deed has landed.
  std::vector<int> added;
  std::vector<std::pair<int, Race>> repeats;
  const auto try_all = [&](int edge, const std::vector<Race>& races) {
    if (races.empty() || graph_.is_spent()) return;
    for (const int result : graph_.try_races(edge, races)) {
      added.push_back(result);
      if (const std::optional<Race>& race = graph_.edges()[result].step.race)
        tried_.emplace(race->window.action, race->deed);
    }
  };
  std::set<std::tuple<int, Deed, Time>> missed;
  for (const int edge : sorted) {
    std::vector<Race> novel;
    for (const Race& race : graph_.edges()[edge].races) {
      if (!is_wanted(model.index.actions[race.window.action].handler, race.deed)) continue;
      if (tried_.contains({race.window.action, race.deed})) {
        repeats.emplace_back(edge, race);
      } else if (missed.emplace(race.window.action, race.deed, race.delay).second) {
        novel.push_back(race);
      }
    }
    try_all(edge, novel);
  }

  sort_stably(repeats,
              [&](const auto& repeat) { return model.index.actions[repeat.second.window.action].summary.moves; });
  repeats.resize(std::min(repeats.size(), most_repeats));
  std::map<int, std::vector<Race>> by_edge;
  for (const auto& [edge, race] : repeats) by_edge[edge].push_back(race);
  for (const auto& [edge, races] : by_edge) try_all(edge, races);
  return added;
}

}  // namespace gentity::plan
