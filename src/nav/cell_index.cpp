#include "nav/cell_index.hpp"

#include <numeric>

namespace gentity::nav {

CellIndex::CellIndex(std::span<const Item> items, float cell_size, int most_across) {
  if (items.empty()) return;
  bounds_ = items.front().bounds;
  for (const Item& item : items) bounds_ = merged(bounds_, item.bounds);
  const float width = std::max({bounds_.maxs.x - bounds_.mins.x, bounds_.maxs.y - bounds_.mins.y, cell_size});
  across_ = std::clamp(to_int(width / cell_size), 1, most_across);
  per_unit_ = static_cast<float>(across_) / width;

  const auto for_each_cell = [&](const Bounds& box, const auto& visitor) {
    for (int row = cell(box.mins, 1); row <= cell(box.maxs, 1); ++row) {
      for (int column = cell(box.mins, 0); column <= cell(box.maxs, 0); ++column) visitor(slot(column, row));
    }
  };
  first_.resize(slot(0, across_) + 1);
  for (const Item& item : items) for_each_cell(item.bounds, [&](std::size_t at) { ++first_[at + 1]; });
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  ids_.resize(first_.back());
  std::vector<std::uint32_t> next = first_;
  for (const Item& item : items) for_each_cell(item.bounds, [&](std::size_t at) { ids_[next[at]++] = item.id; });
}

std::vector<std::uint32_t> CellIndex::find(const Bounds& box) const {
  std::vector<std::uint32_t> found;
  visit(box, [&](std::uint32_t id) { found.push_back(id); });
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace gentity::nav
