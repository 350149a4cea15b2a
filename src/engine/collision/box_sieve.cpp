#include "engine/collision/box_sieve.hpp"

#include <algorithm>

namespace gentity {

BoxSieve::BoxSieve(const Bounds& extent)
    // Every entry starts as a box that begins after the last slice and ends before the first, so all bits are clear.
    : rows_(std::size_t{6} * slice_count), entries_(capacity, {slice_count, slice_count, slice_count, -1, -1, -1}) {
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
  const std::uint64_t bit = std::uint64_t{1} << entry % 64;
  for (unsigned end = 0; end < now.size(); ++end) {
    // A box has begun from its first slice on, and has ended from the one after its last.
    const int shift = end < 3 ? 0 : 1;
    const auto [from, to] = std::minmax(before[end], now[end]);
    for (int slice = from + shift; slice < to + shift; ++slice) rows_[end * slice_count + slice][entry / 64] ^= bit;
  }
  before = now;
}

}  // namespace gentity
