// Finds which of many moving boxes overlap another box.
#pragma once

#include <cstdint>
#include <vector>

#include "gentity/math.hpp"

namespace gentity {

class BoxIndex {
 public:
  /// Adds a box, or moves the one with this id. Ids are entity slots.
  void put(std::uint32_t id, const Bounds& box);
  /// Does nothing if the id is absent.
  void remove(std::uint32_t id);
  [[nodiscard]] bool empty() const;

  /// Appends the ids of the boxes that overlap or touch `box`, in no particular order.
  void find(const Bounds& box, std::vector<std::uint32_t>& ids) const;
};

}  // namespace gentity
