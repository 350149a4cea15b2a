// The order in which the engine's box queries list entities. It decides ties between entities in a trace, and the
// order of touches, splash damage and pushes.
#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "gentity/shared_state.hpp"

namespace gentity {

/// The engine halves the world four times and keeps a list of entities, latest link first, in each of the 31 cells.
/// It lists a cell's own, then those of its high half, then those of its low half. No such lists are kept here: an
/// entity's place in that order follows from its link.
class QueryOrder {
 public:
  /// An entity's position in the order; earlier is lower.
  struct Rank {
    std::uint32_t cell = 0;
    std::uint64_t age = 0;

    friend auto operator<=>(const Rank&, const Rank&) = default;
  };

  explicit QueryOrder(const Bounds& world) { divide(0, halvings, world); }

  [[nodiscard]] Rank rank_of(const Link& link) const {
    std::uint32_t cell = 0;
    for (int left = halvings; left > 0; --left) {
      const auto [axis, position] = dividers_[cell];
      if (link.bounds.mins[axis] > position) {
        cell = high_half(cell);
      } else if (link.bounds.maxs[axis] < position) {
        cell = low_half(cell, left);
      } else {
        break;
      }
    }
    return {cell, ~link.order};
  }

 private:
  static constexpr int halvings = 4;

  struct Divider {
    int axis = 0;
    float position = 0;
  };

  // Cells are numbered in the order in which they are listed.
  static std::uint32_t high_half(std::uint32_t cell) { return cell + 1; }
  static std::uint32_t low_half(std::uint32_t cell, int halvings_left) { return cell + (1U << halvings_left); }

  void divide(std::uint32_t cell, int halvings_left, const Bounds& box) {
    if (halvings_left == 0) return;
    const Vec3 size = box.maxs - box.mins;
    const int axis = size.x > size.y ? 0 : 1;
    dividers_[cell] = {axis, center(box)[axis]};
    Bounds high = box;
    Bounds low = box;
    high.mins[axis] = low.maxs[axis] = dividers_[cell].position;
    divide(high_half(cell), halvings_left - 1, high);
    divide(low_half(cell, halvings_left), halvings_left - 1, low);
  }

  std::array<Divider, (2U << halvings) - 1> dividers_;
};

}  // namespace gentity
