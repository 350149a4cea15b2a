// Writes small Radiant sources for tests.
#pragma once

#include "gentity/map_builder.hpp"

namespace gentity::test {

/// Starts as a wide floor whose top is at height 0, with one spawn point far off at (-2000 -2000 24).
class MapText {
 public:
  MapText() {
    block({{-4096, -4096, -64}, {4096, 4096, 0}}).add("info_player_deathmatch", {{"origin", "-2000 -2000 24"}});
  }

  /// Adds a block to the world.
  MapText& block(const Bounds& box, const std::string& shader = "common/caulk") {
    builder_.box(box, shader);
    return *this;
  }
  /// Adds an entity, with one brush if a box is given.
  MapText& add(const std::string& classname, const std::vector<KeyValue>& keys = {}, std::optional<Bounds> box = {}) {
    builder_.entity(classname, keys, box);
    return *this;
  }

  [[nodiscard]] std::string text() const { return builder_.text(); }

 private:
  MapBuilder builder_;
};

}  // namespace gentity::test
