// Narrows a few hundred boxes down to those near another, without a branch.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "gentity/math.hpp"

namespace gentity {

/// Each axis is cut into slices. For each slice, one row of bits tells which boxes begin in or before it and another
/// which end in or after it. A query is then the AND of six rows, and a small move changes a bit or two.
class BoxSieve {
 public:
  static constexpr unsigned capacity = 256;
  using Row = std::array<std::uint64_t, capacity / 64>;

  /// Boxes may lie outside `extent`, where the sieve rejects fewer of them.
  explicit BoxSieve(const Bounds& extent);

  /// Sets the box of an entry. Entries are never cleared: the caller masks out those that it does not use.
  void move(unsigned entry, const Bounds& box);

  /// Those of `entries` whose boxes share a slice with `box` on every axis. That includes all that overlap it.
  [[nodiscard, gnu::always_inline]] Row near(const Bounds& box, Row entries) const {
    const Slices slices = slices_of(box);
    for (unsigned axis = 0; axis < 3; ++axis) {
      // The query's high end limits where a box may begin, and its low end where a box may end.
      const Row& begun = rows_[axis * slice_count + slices[axis + 3]];
      const Row& not_ended = rows_[(axis + 3) * slice_count + slices[axis]];
      for (std::size_t word = 0; word < entries.size(); ++word) entries[word] &= begun[word] & not_ended[word];
    }
    return entries;
  }

 private:
  static constexpr unsigned slice_count = 128;
  /// The slices of a box's three mins, then of its three maxs.
  using Slices = std::array<std::int32_t, 6>;

  [[nodiscard]] Slices slices_of(const Bounds& box) const {
    const FourInts low = slices_of(FourFloats{box.mins.x, box.mins.y, box.mins.z, 0});
    const FourInts high = slices_of(FourFloats{box.maxs.x, box.maxs.y, box.maxs.z, 0});
    return {low[0], low[1], low[2], high[0], high[1], high[2]};
  }

  using FourFloats = float __attribute__((vector_size(16)));
  using FourInts = std::int32_t __attribute__((vector_size(16)));

  [[nodiscard]] FourInts slices_of(FourFloats point) const {
    constexpr FourFloats first{};
    constexpr FourFloats last = first + (slice_count - 1);
    FourFloats place = (point - origin_) * scale_;
    place = place > first ? place : first;
    return __builtin_convertvector(place < last ? place : last, FourInts);
  }

  FourFloats origin_{};
  FourFloats scale_{};
  std::vector<Row> rows_;  ///< In the order of `Slices`, then by slice.
  std::vector<Slices> entries_;
};

}  // namespace gentity
