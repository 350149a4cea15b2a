// A set of slots that finds its next member in a few steps, however large and sparse it is.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace gentity {

class SlotSet {
 public:
  static constexpr std::uint32_t none = 0xFFFFFFFF;

  void insert(std::uint32_t slot) {
    if (slot / 64 >= words_.size()) grow(slot);
    std::uint64_t& word = words_[slot / 64];
    if (word == 0) {
      groups_[slot / 64 / 64] |= bit(slot / 64);
      regions_[slot / 64 / 64 / 64] |= bit(slot / 64 / 64);
    }
    word |= bit(slot);
  }

  void erase(std::uint32_t slot) {
    const std::uint32_t word = slot / 64;
    if (word >= words_.size()) return;
    words_[word] &= ~bit(slot);
    if (words_[word] != 0) return;
    groups_[word / 64] &= ~bit(word);
    if (groups_[word / 64] == 0) regions_[word / 64 / 64] &= ~bit(word / 64);
  }

  /// The lowest member that is not below `from`, or `none`.
  [[nodiscard]] std::uint32_t next(std::uint32_t from) const {
    std::uint32_t word = from / 64;
    if (word >= words_.size()) return none;
    if (const std::uint64_t rest = words_[word] >> from % 64) return from + std::countr_zero(rest);

    std::uint32_t group = word / 64;
    std::uint64_t later_words = groups_[group] & above(word);
    if (later_words == 0) {
      std::uint32_t region = group / 64;
      std::uint64_t later_groups = regions_[region] & above(group);
      while (later_groups == 0) {
        if (++region == regions_.size()) return none;
        later_groups = regions_[region];
      }
      group = region * 64 + std::countr_zero(later_groups);
      later_words = groups_[group];
    }
    word = group * 64 + std::countr_zero(later_words);
    return word * 64 + std::countr_zero(words_[word]);
  }

 private:
  static std::uint64_t bit(std::uint32_t index) { return std::uint64_t{1} << index % 64; }
  static std::uint64_t above(std::uint32_t index) { return ~std::uint64_t{1} << index % 64; }

  void grow(std::uint32_t slot);

  std::vector<std::uint64_t> words_;    ///< A bit per slot.
  std::vector<std::uint64_t> groups_;   ///< A bit per word that is not zero.
  std::vector<std::uint64_t> regions_;  ///< A bit per group that is not zero.
};

}  // namespace gentity
