#include "engine/collision/box_sieve.hpp"

#include <algorithm>
#include <cstdlib>

namespace gentity {

BoxSieve::BoxSieve(const Bounds& extent)
    // Every entry starts as a box that begins after the last slice and ends before the first, so all bits are clear.
    : entries_(capacity, {slice_count, slice_count, slice_count, -1, -1, -1}) {
  // Thinner slices would only make moves slower.
  constexpr float thinnest_slice = 32;
  for (int axis = 0; axis < 3; ++axis) {
    origin_[axis] = extent.mins[axis];
    scale_[axis] = 1 / std::max(thinnest_slice, (extent.maxs[axis] - extent.mins[axis]) / slice_count);
  }
}

void BoxSieve::move(unsigned entry, const Bounds& box) {
  const Slices now = slices_of(box);
  Slices& before = entries_[entry];
  const std::size_t word = entry / 64;
  if (word * table_size >= tables_.size()) tables_.resize((word + 1) * table_size);
  std::uint64_t* table = &tables_[word * table_size];
  const std::uint64_t bit = std::uint64_t{1} << entry % 64;
  for (int end = 0; end < std::ssize(now); ++end) {
    // A box has begun from its first slice on, and has ended from the one after its last.
    const int shift = end < 3 ? 0 : 1;
    const int crossed = std::abs(now[end] - before[end]);
    std::uint64_t* first = &table[end * slice_count + (std::min(before[end], now[end]) + shift)];
    // Whether a move crosses one slice or none is hard to predict, so that takes no branch.
    first[0] ^= bit * static_cast<std::uint64_t>(crossed != 0);
    for (int slice = 1; slice < crossed; ++slice) first[slice] ^= bit;
  }
  before = now;
}

}  // namespace gentity
