// Lists the world's solids by neighbourhood, so that a small search needs no tree.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/collision/four_floats.hpp"
#include "engine/collision/solids.hpp"

namespace gentity {

/// Space is measured in steps of a unit or more, 128 to a cell. A cell lists the solids that a small box with its low
/// corner there can meet. Their bounds are kept in steps from the cell, a byte each, so that one instruction tests
/// many.
class SolidGrid {
 public:
  /// A list has a row of bytes for each of: the lowest step on x, y and z, the highest, and the kinds of contents.
  static constexpr unsigned row_count = 7;
  /// Rows are read this many bytes at a time, whatever their length.
  static constexpr unsigned read_size = 64;

  /// Bit N of a byte of the last row is set if the solid has any of these contents.
  alignas(32) static constexpr Lanes<Contents> kinds{
      contents::solid,
      contents::player_clip,
      contents::missile_clip,
      contents::body,
      contents::corpse,
      mask::liquid,
      contents::no_drop,
      ~(mask::player_solid | mask::shot | mask::liquid | contents::missile_clip | contents::no_drop)};

  struct List {
    const std::int8_t* rows;
    const std::uint32_t* solids;
    std::uint32_t length;
    FourInts low;  ///< The box that was asked about, in the steps of the rows.
    FourInts high;
    bool serves;  ///< False if the box is too large or the list too long: the tree must be searched instead.
  };

  /// Takes the solids of model 0. They may lie outside `extent`, where the grid rejects fewer of them.
  SolidGrid(const MapSolids& solids, const Bounds& extent);

  [[nodiscard, gnu::always_inline]] List list_for(FourFloats low_corner, FourFloats high_corner) const {
    const FourInts low = steps_to(low_corner);
    const FourInts cell = low >> step_bits;
    const FourInts high = steps_to(high_corner) - zero_of(cell);
    const std::uint32_t* first = &firsts_[index_of(cell)];
    const std::uint32_t length = first[1] - first[0];
    return {.rows = rows_.data() + std::size_t{first[0]} * row_count,
            .solids = solids_.data() + first[0],
            .length = length,
            .low = low - zero_of(cell),
            .high = high,
            .serves = bits((high >= reach_) | (high < -steps_per_cell)) == 0 && length <= longest_list};
  }

  /// If false, no liquid is at the point.
  [[nodiscard]] bool may_have_liquid(FourFloats point) const {
    return liquid_cells_[index_of(steps_to(point) >> step_bits)];
  }

 private:
  static constexpr int step_bits = 7;
  static constexpr int steps_per_cell = 1 << step_bits;
  static constexpr std::uint32_t longest_list = 512;

  struct Item;
  void lay_out(const Bounds& extent, float step);
  /// The first and the last cell that list a solid.
  [[nodiscard]] std::pair<FourInts, FourInts> cells_of(const Item& item) const;
  [[nodiscard]] bool is_affordable(std::span<const Item> items) const;
  void for_each_cell(const Item& item, auto visit) const;
  void fill(std::span<const Item> items);

  /// A point in steps. The result is never lower for a higher point, which is enough to find every overlap.
  [[nodiscard]] FourInts steps_to(FourFloats point) const {
    return __builtin_convertvector(min(max((point - origin_) * scale_, FourFloats{}), last_step_), FourInts);
  }
  /// A cell's bytes count from its far corner, so that the cell itself takes the negative half of their range.
  static FourInts zero_of(FourInts cell) { return (cell + 1) << step_bits; }
  [[nodiscard]] std::size_t index_of(FourInts cell) const {
    return static_cast<std::uint32_t>(cell[0] + row_stride_ * cell[1] + layer_stride_ * cell[2]);
  }

  FourFloats origin_{};
  FourFloats scale_{};  ///< Steps per unit.
  FourFloats last_step_{};
  FourInts reach_{};  ///< How many steps a list covers beyond its cell.
  int row_stride_ = 0;
  int layer_stride_ = 0;
  std::vector<std::uint32_t> firsts_;  ///< By cell, and one more: where its list begins in `solids_`.
  std::vector<std::uint32_t> solids_;
  std::vector<std::int8_t> rows_;
  std::vector<bool> liquid_cells_;  ///< Whether a liquid reaches into the cell itself.
};

}  // namespace gentity
