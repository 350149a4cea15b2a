// Seeded mistakes in a W:ET map's script and entities. No kind knows any map.
#pragma once

#include <functional>
#include <random>

#include "walkthroughs.hpp"

namespace gentity::mistakes {

struct Mutant {
  Map map;
  std::string what;
  int line = 0;               ///< A walk-through that does not run this line of the old script is not affected.
  std::optional<Step> probe;  ///< A walk-through of its own, for a place that no other visits.
};

struct MutationKind {
  std::string_view name;
  /// Makes one at a random place. Empty if the map has no such place. It is safe on any thread.
  std::function<std::optional<Mutant>(std::mt19937&)> make;
};

/// The mistakes go where the walk-throughs pass, since no other could be judged. The result refers to both arguments.
std::vector<MutationKind> mutation_kinds(const Map& map, const Walkthroughs& walkthroughs);

}  // namespace gentity::mistakes
