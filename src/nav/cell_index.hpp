// Finds things by where they lie on the map, ignoring height.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "gentity/math.hpp"

namespace gentity::nav {

class CellIndex {
 public:
  struct Item {
    std::uint32_t id = 0;
    Bounds bounds;
  };

  CellIndex() = default;
  /// Cells are at least `cell_size` wide, and wider if the grid would have more than `most_across` along a side.
  CellIndex(std::span<const Item> items, float cell_size, int most_across);

  /// Visits the ids in the cells that the box meets. An item that spans several cells comes once for each.
  void visit(const Bounds& box, const auto& visitor) const {
    if (ids_.empty() || !overlap(box, bounds_)) return;
    const int left = cell(box.mins, 0);
    const int right = cell(box.maxs, 0);
    for (int row = cell(box.mins, 1), last = cell(box.maxs, 1); row <= last; ++row) {
      for (std::uint32_t i = first_[slot(left, row)]; i < first_[slot(right, row) + 1]; ++i) visitor(ids_[i]);
    }
  }

  /// The same ids, sorted, and each once.
  [[nodiscard]] std::vector<std::uint32_t> find(const Bounds& box) const;

 private:
  [[nodiscard]] int cell(Vec3 point, int axis) const {
    return std::clamp(to_int((point[axis] - bounds_.mins[axis]) * per_unit_), 0, across_ - 1);
  }
  [[nodiscard]] std::size_t slot(int column, int row) const { return static_cast<std::size_t>(row) * across_ + column; }

  Bounds bounds_;
  float per_unit_ = 0;
  int across_ = 1;
  std::vector<std::uint32_t> first_;  ///< By cell, with one more at the end.
  std::vector<std::uint32_t> ids_;
};

}  // namespace gentity::nav
