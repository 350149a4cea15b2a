// The plain values of the file formats: little-endian numbers, numbers of varying length, and texts.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "gentity/diagnostic.hpp"

namespace gentity::replay {

static_assert(std::endian::native == std::endian::little);

template <class Plain>
void put_plain(std::string& bytes, const Plain& plain) {
  bytes.append(reinterpret_cast<const char*>(&plain), sizeof(plain));
}

/// Writes a varint: seven bits to a byte, lowest first; the top bit says that more follow.
inline void put_number(std::string& bytes, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  bytes += static_cast<char>(number);
}

/// Writes the difference in zigzag encoding, so that a small change of either sign takes few bytes.
inline void put_change(std::string& bytes, std::int64_t from, std::int64_t to) {
  const std::uint64_t change = static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
  put_number(bytes, change << 1 ^ (0 - (change >> 63)));
}

inline void put_text(std::string& bytes, std::string_view text) {
  put_number(bytes, text.size());
  bytes += text;
}

[[noreturn]] inline void throw_malformed() { throw InputError("is damaged: a part of it makes no sense"); }

/// Reads what the functions above have written. Throws `InputError` rather than read past the end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }

  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) throw_malformed();
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  template <class Plain>
  Plain plain() {
    Plain value;
    take(sizeof(value)).copy(reinterpret_cast<char*>(&value), sizeof(value));
    return value;
  }

  std::uint64_t number() {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = plain<std::uint8_t>();
      number |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return number;
    }
    throw_malformed();
  }

  std::int64_t changed(std::int64_t from) {
    const std::uint64_t folded = number();
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(from) + (folded >> 1 ^ (0 - (folded & 1))));
  }

  std::string_view text() { return take(number()); }

 private:
  std::string_view rest_;
};

}  // namespace gentity::replay
