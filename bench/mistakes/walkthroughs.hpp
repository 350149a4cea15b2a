// Random walk-throughs of a W:ET map, which tell whether a changed map plays differently. They are played by real
// players, and use nothing of `explore`'s search.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gentity/level.hpp"
#include "nav/graph.hpp"

namespace gentity::mistakes {

enum class Verb : std::uint8_t {
  build,
  destroy,
  capture,
  steal,
  deliver,
  kill_carrier,
  stand_in,
  activate,
  idle,
  drop
};

struct Step {
  Verb verb = Verb::idle;
  Team team = Team::free;
  int subject = -1;  ///< The entity's position in the map's list.
  /// If set, the next step follows after this time, whatever is still going on. A stay in a trigger lasts as long.
  std::optional<Time> hurry;
  Vec3 ledge;  ///< A `drop` goes from the ledge to the landing, and tries to walk back.
  Vec3 landing;
};

/// What a test could expect of a walk-through. Announcements, looks and times are no part of it.
struct Outcome {
  std::vector<bool> done;                ///< By step, until the round ends.
  std::vector<std::vector<int>> spawns;  ///< By step: where each team can spawn. Empty after a hurried step.
  std::string winner;                    ///< Empty if the round has not ended.
  std::set<std::string> faults;          ///< What the level has reported, without line numbers.
  std::set<int> lines;                   ///< The script's lines that ran. Outcomes may differ in these.
};

struct Walkthrough {
  std::vector<Step> steps;
  Outcome outcome;  ///< On the unchanged map.
};

/// Where the players can go is judged by one graph, that of the unchanged map, with the gates as they stand.
class Walkthroughs {
 public:
  /// The attackers do whatever they can, in random order, until they win. In all walk-throughs but the first, the
  /// defenders undo some of it, some steps are hurried, and there is a long pause.
  Walkthroughs(const Map& map, std::uint32_t seed, int count);

  [[nodiscard]] const std::vector<Walkthrough>& all() const { return all_; }
  [[nodiscard]] const nav::Graph& graph() const { return *graph_; }

  [[nodiscard]] Outcome play(const Map& map, const std::vector<Step>& steps) const;

 private:
  std::shared_ptr<const nav::Graph> graph_;
  std::vector<Walkthrough> all_;
};

/// Names the first way in which two outcomes differ; empty if they do not.
std::string_view difference(const Outcome& before, const Outcome& after);

}  // namespace gentity::mistakes
