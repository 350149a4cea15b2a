// Writes small Radiant sources for tests.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gentity/key_value.hpp"
#include "gentity/math.hpp"

namespace gentity::test {

/// Starts as a wide floor whose top is at height 0, with one spawn point far off at (-2000 -2000 24).
class MapText {
 public:
  MapText();

  /// Adds a block to the world.
  MapText& block(const Bounds& box, const std::string& shader = "common/caulk");
  /// Adds an entity, with one brush if a box is given.
  MapText& add(const std::string& classname, const std::vector<KeyValue>& keys = {}, std::optional<Bounds> box = {});

  [[nodiscard]] std::string text() const { return world_ + "}\n" + entities_; }

 private:
  std::string world_;
  std::string entities_;
};

}  // namespace gentity::test
