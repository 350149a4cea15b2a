#pragma once

#include <algorithm>
#include <vector>

namespace gentity::plan {

/// Sorts by a key, and keeps equal elements in their order. `std::stable_sort` does not compile without warnings under
/// Clang with libstdc++ 12.
template <class T>
void sort_stably(std::vector<T>& elements, const auto& key_of) {
  std::vector<std::pair<decltype(key_of(elements.front())), std::size_t>> order;
  order.reserve(elements.size());
  for (const T& element : elements) order.emplace_back(key_of(element), order.size());
  std::ranges::sort(order);
  std::vector<T> sorted;
  sorted.reserve(elements.size());
  for (const auto& [key, position] : order) sorted.push_back(std::move(elements[position]));
  elements = std::move(sorted);
}

}  // namespace gentity::plan
