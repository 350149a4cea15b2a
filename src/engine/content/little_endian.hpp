// Numbers and names in binary files. The caller has checked that the bytes are there.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace gentity {

inline std::uint32_t uint32_at(std::string_view bytes, std::size_t offset) {
  const auto byte = [&](std::size_t i) -> std::uint32_t { return static_cast<unsigned char>(bytes[offset + i]); };
  return byte(0) | byte(1) << 8 | byte(2) << 16 | byte(3) << 24;
}

inline std::int32_t int32_at(std::string_view bytes, std::size_t offset) {
  return std::bit_cast<std::int32_t>(uint32_at(bytes, offset));
}

inline float float_at(std::string_view bytes, std::size_t offset) {
  return std::bit_cast<float>(uint32_at(bytes, offset));
}

inline constexpr std::size_t stored_name_bytes = 64;

/// A name that ends at a NUL, or fills its `stored_name_bytes`.
inline std::string_view name_at(std::string_view bytes, std::size_t offset) {
  const std::string_view field = bytes.substr(offset, stored_name_bytes);
  return field.substr(0, field.find('\0'));
}

}  // namespace gentity
