// How a playthrough fails.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "gentity/entity.hpp"
#include "gentity/time.hpp"

namespace gentity::plan {

/// Thrown when an expectation is not met or a deed cannot be done. `what()` is what was expected.
struct UnmetExpectation : std::runtime_error {
  UnmetExpectation(const std::string& expected, std::string what_happened)
      : std::runtime_error(expected), instead(std::make_shared<const std::string>(std::move(what_happened))) {}

  /// What happened. It is shared because copying an exception must not throw.
  std::shared_ptr<const std::string> instead;
};

/// Thrown when a player has no way to the place of a deed.
struct NoWay : UnmetExpectation {
  NoWay(const std::string& expected, std::string what_happened, std::vector<Entity> in_the_way)
      : UnmetExpectation(expected, std::move(what_happened)),
        obstacles(std::make_shared<const std::vector<Entity>>(std::move(in_the_way))) {}

  /// The gates, doors and constructions in the way. Empty if no state of the level gives a way.
  std::shared_ptr<const std::vector<Entity>> obstacles;
};

/// Formats a time as "12.35 s".
std::string in_seconds(Time time);

}  // namespace gentity::plan
