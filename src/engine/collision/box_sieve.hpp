// Narrows a few hundred boxes down to those near another, without a branch.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/collision/four_floats.hpp"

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
  [[nodiscard, gnu::always_inline]] Row near(const Corners& box, const Row& entries) const {
    constexpr FourInts axes{0, slice_count, 2 * slice_count, 0};
    // The query's high end limits where a box may begin, and its low end where a box may end.
    const FourInts begun = slices_of(box.high) + axes;
    const FourInts not_ended = slices_of(box.low) + axes + 3 * slice_count;
    Row found{};
    for (std::size_t word = 0; word * table_size < tables_.size(); ++word) {
      const std::uint64_t* table = &tables_[word * table_size];
      found[word] = entries[word] & table[begun[0]] & table[begun[1]] & table[begun[2]] & table[not_ended[0]] &
                    table[not_ended[1]] & table[not_ended[2]];
    }
    return found;
  }

 private:
  static constexpr int slice_count = 128;
  /// One word is spare, for `move` to touch and leave as it is.
  static constexpr std::size_t table_size = std::size_t{6} * slice_count + 1;
  /// The slices of a box's three mins, then of its three maxs.
  using Slices = std::array<std::int32_t, 6>;

  [[nodiscard]] Slices slices_of(const Bounds& box) const {
    const Corners corners = corners_of(box);
    const FourInts low = slices_of(corners.low);
    const FourInts high = slices_of(corners.high);
    return {low[0], low[1], low[2], high[0], high[1], high[2]};
  }

  [[nodiscard]] FourInts slices_of(FourFloats point) const {
    constexpr FourFloats first{};
    constexpr FourFloats last = first + (slice_count - 1);
    FourFloats place = (point - origin_) * scale_;
    place = place > first ? place : first;
    return __builtin_convertvector(place < last ? place : last, FourInts);
  }

  FourFloats origin_{};
  FourFloats scale_{};
  /// A table for each 64 entries that are in use, so that few boxes take little cache. Its words are in the order of
  /// `Slices`, then by slice.
  std::vector<std::uint64_t> tables_;
  std::vector<Slices> entries_;
};

}  // namespace gentity
