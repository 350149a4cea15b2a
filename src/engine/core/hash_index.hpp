// A small map from 64-bit keys to indices, for lookups on hot paths. It cannot be iterated, so no order leaks from it.
#pragma once

#include <cstdint>
#include <vector>

namespace gentity {

class HashIndex {
 public:
  /// 0 if the key is absent.
  [[nodiscard]] std::uint16_t find(std::uint64_t key) const { return entries_[place(key)].index; }

  /// `index` must not be 0.
  void set(std::uint64_t key, std::uint16_t index) {
    if (++insertions_ * 4 > entries_.size()) {
      std::vector<Entry> old(entries_.size() * 2);
      old.swap(entries_);
      for (const Entry& entry : old) {
        if (entry.index != 0) entries_[place(entry.key)] = entry;
      }
    }
    entries_[place(key)] = {key, index};
  }

 private:
  struct Entry {
    std::uint64_t key = 0;
    std::uint16_t index = 0;
  };

  /// The position in `entries_` at which the key is, or would be inserted.
  [[nodiscard]] std::size_t place(std::uint64_t key) const {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    const std::size_t last = entries_.size() - 1;
    std::size_t at = (key * golden_ratio >> 40) & last;
    while (entries_[at].key != key && entries_[at].index != 0) at = (at + 1) & last;
    return at;
  }

  std::vector<Entry> entries_{64};
  std::size_t insertions_ = 0;
};

}  // namespace gentity
