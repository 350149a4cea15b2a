#include "engine/collision/solid_grid.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace gentity {
namespace {

/// The largest box that the grid serves, in units. It holds a player's move in one frame.
constexpr float largest_box = 100;
/// Keeps the number of steps within an int.
constexpr float furthest_cell = 1 << 20;
// Steps grow until the grid is within these limits, which bound its memory and the time to build it.
constexpr std::int64_t most_cells = 32768;
constexpr std::int64_t most_listings = 200'000;
constexpr std::int64_t further_listings_per_solid = 8;

std::int8_t kinds_of(Contents contents) {
  unsigned found = 0;
  for (unsigned kind = 0; kind < lane_count; ++kind) found |= (contents & SolidGrid::kinds[kind]) != 0 ? 1U << kind : 0;
  return static_cast<std::int8_t>(found);
}

std::int64_t cells_between(FourInts first, FourInts last) {
  const FourInts sides = last - first + 1;
  return std::int64_t{sides[0]} * sides[1] * sides[2];
}

}  // namespace

struct SolidGrid::Item {
  FourFloats low;
  FourFloats high;
  std::uint32_t solid;
  std::int8_t kinds;
};

SolidGrid::SolidGrid(const MapSolids& solids, const Bounds& extent) {
  std::vector<Item> items;
  for (std::vector<std::uint32_t> waiting{solids.trees[0].root}; !waiting.empty();) {
    const TreeNode& node = solids.nodes[waiting.back()];
    waiting.pop_back();
    for (unsigned lane = 0; lane < lane_count && node.contents[lane] != 0; ++lane) {
      if ((node.children[lane] & TreeNode::solid_bit) == 0) {
        waiting.push_back(node.children[lane]);
        continue;
      }
      items.push_back({FourFloats{node.mins[0][lane], node.mins[1][lane], node.mins[2][lane], 0},
                       FourFloats{node.maxs[0][lane], node.maxs[1][lane], node.maxs[2][lane], 0},
                       node.children[lane] & ~TreeNode::solid_bit, kinds_of(node.contents[lane])});
    }
  }

  float step = 1;
  for (lay_out(extent, step); !is_affordable(items); lay_out(extent, step)) step *= 1.125F;
  fill(items);
}

void SolidGrid::lay_out(const Bounds& extent, float step) {
  const FourFloats limit = four_of({furthest_cell, furthest_cell, furthest_cell});
  origin_ = min(max(four_of(extent.mins), -limit), limit);
  scale_ = four_of({1, 1, 1}) / step;
  last_step_ = max(min(four_of(extent.maxs), limit) - origin_, FourFloats{}) * scale_;
  reach_ = FourInts{} + (to_int(largest_box / step) + 1);
}

std::pair<FourInts, FourInts> SolidGrid::cells_of(const Item& item) const {
  // A damaged map can have a brush that is inside out.
  const FourInts before = steps_to(min(item.low, item.high)) - reach_;
  const FourInts first = (before > 0 ? before : FourInts{}) >> step_bits;
  const FourInts last = steps_to(max(item.low, item.high)) >> step_bits;
  return {first, last > first ? last : first};
}

bool SolidGrid::is_affordable(std::span<const Item> items) const {
  if (cells_between(FourInts{}, __builtin_convertvector(last_step_, FourInts) >> step_bits) > most_cells) return false;
  std::int64_t listings = 0;
  for (const Item& item : items) listings += std::apply(cells_between, cells_of(item));
  return listings <= most_listings + further_listings_per_solid * std::ssize(items);
}

void SolidGrid::for_each_cell(const Item& item, auto visit) const {
  const auto [first, last] = cells_of(item);
  for (int z = first[2]; z <= last[2]; ++z) {
    for (int y = first[1]; y <= last[1]; ++y) {
      for (int x = first[0]; x <= last[0]; ++x) visit(FourInts{x, y, z, 0});
    }
  }
}

void SolidGrid::fill(std::span<const Item> items) {
  const FourInts last_cell = __builtin_convertvector(last_step_, FourInts) >> step_bits;
  row_stride_ = last_cell[0] + 1;
  layer_stride_ = row_stride_ * (last_cell[1] + 1);
  firsts_.resize(index_of(last_cell) + 2);
  for (const Item& item : items) for_each_cell(item, [&](FourInts cell) { ++firsts_[index_of(cell) + 1]; });
  std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());

  solids_.resize(firsts_.back());
  rows_.resize(solids_.size() * row_count + read_size);
  liquid_cells_.resize(firsts_.size());
  std::vector<std::uint32_t> filled(firsts_.size());
  for (const Item& item : items) {
    const FourInts low = steps_to(item.low);
    const FourInts high = steps_to(item.high);
    const bool is_liquid = (item.kinds & kinds_of(mask::liquid)) != 0;
    for_each_cell(item, [&](FourInts cell) {
      const std::size_t index = index_of(cell);
      const std::size_t first = firsts_[index];
      const std::size_t length = firsts_[index + 1] - first;
      const std::size_t place = filled[index]++;
      solids_[first + place] = item.solid;
      std::int8_t* column = &rows_[first * row_count + place];
      for (const FourInts corner : {low - zero_of(cell), high - zero_of(cell)}) {
        for (int axis = 0; axis < 3; ++axis, column += length) {
          *column = static_cast<std::int8_t>(std::clamp<int>(corner[axis], -steps_per_cell, steps_per_cell - 1));
        }
      }
      *column = item.kinds;
      if (is_liquid && bits(low >= zero_of(cell)) == 0) liquid_cells_[index] = true;
    });
  }
}

}  // namespace gentity
