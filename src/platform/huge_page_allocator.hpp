// For a table that may be large and is read at random. In ordinary pages nearly every look-up would miss the TLB.
#pragma once

#include <cstddef>

#include "platform/process.hpp"

namespace gentity {

template <class T>
struct HugePageAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming): the standard's

  HugePageAllocator() = default;
  template <class Other>
  explicit HugePageAllocator(const HugePageAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    const std::size_t bytes = count * sizeof(T);
    const std::size_t alignment = bytes >= huge_page_bytes ? huge_page_bytes : alignof(std::max_align_t);
    return static_cast<T*>(allocate_aligned((bytes + alignment - 1) / alignment * alignment, alignment));
  }
  void deallocate(T* memory, std::size_t /*count*/) { free_aligned(memory); }

  friend bool operator==(const HugePageAllocator&, const HugePageAllocator&) = default;
};

}  // namespace gentity
