// Packs a kind and a number into a word the size of a pointer.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <vector>

namespace gentity::lua {

/// The lowest bit of a word is set, which it is in no real userdata's address. Two bits hold the kind, and the next
/// says whether the rest is the number itself, or its index among those that are too long for the word. With 64 bits
/// none is. Equal numbers give equal words.
template <class Word>
class HandlePacking {
 public:
  static constexpr int number_bits = 60;
  static constexpr unsigned kinds = 4;

  static constexpr bool is_packed(Word word) { return (word & 1) != 0; }
  static constexpr unsigned kind_of(Word word) { return static_cast<unsigned>(word >> 1) % kinds; }

  /// `owner` returns the packing that keeps long numbers. It is called only for those.
  static Word pack(unsigned kind, std::uint64_t number, const auto& owner) {
    const Word low_bits = static_cast<Word>(kind << 1 | 1);
    if constexpr (!fits_all) {
      if (number >> room != 0) return owner().index_of(number) << shift | is_index | low_bits;
    }
    return static_cast<Word>(number << shift) | low_bits;
  }

  static std::uint64_t number_of(Word word, const auto& owner) {
    if constexpr (!fits_all) {
      if ((word & is_index) != 0) return owner().long_numbers_.at(word >> shift);
    }
    return word >> shift;
  }

  /// Forgets all but the first `count` long numbers.
  void truncate(std::size_t count) {
    for (; long_numbers_.size() > count; long_numbers_.pop_back()) indices_.erase(long_numbers_.back());
  }
  [[nodiscard]] std::size_t size() const { return long_numbers_.size(); }

 private:
  static constexpr int shift = 4;
  static constexpr Word is_index = 8;
  static constexpr int room = std::numeric_limits<Word>::digits - shift;
  static constexpr bool fits_all = room >= number_bits;

  Word index_of(std::uint64_t number) {
    const auto [entry, is_new] = indices_.try_emplace(number, static_cast<Word>(long_numbers_.size()));
    if (is_new) long_numbers_.push_back(number);
    return entry->second;
  }

  std::vector<std::uint64_t> long_numbers_;
  std::map<std::uint64_t, Word> indices_;
};

using PointerPacking = HandlePacking<std::uintptr_t>;

}  // namespace gentity::lua
