// A state as a list of 32-bit fields, and the delta coding of such a list. Each protocol has its own table of widths.
#pragma once

#include <bit>
#include <cstdlib>

#include "gentity/math.hpp"
#include "net/q3/bits.hpp"

namespace gentity::net::q3 {

/// In a list of widths, an IEEE float. A negative width is that of a signed field.
inline constexpr int real = 0;

/// A float that is a whole number from -4096 to 4095 is sent as one.
inline constexpr int small_width = 13;
inline constexpr int small_bias = 1 << (small_width - 1);

/// What is left of a value after a trip through a field of this width.
constexpr std::uint32_t as_received(std::uint32_t value, int width) {
  if (width == 32 || width == real) return value;
  if (width > 0) return value & ((1U << width) - 1);
  return static_cast<std::uint32_t>(static_cast<std::int32_t>(value << (32 + width)) >> (32 + width));
}

template <class Field, const auto& widths>
struct WireFields {
  static constexpr const auto& field_widths = widths;

  std::array<std::uint32_t, widths.size()> values{};

  [[nodiscard]] std::int32_t get(Field field) const { return static_cast<std::int32_t>(values[index(field)]); }
  [[nodiscard]] float get_real(Field field) const { return std::bit_cast<float>(values[index(field)]); }
  void set(Field field, std::int64_t value) {
    values[index(field)] = as_received(static_cast<std::uint32_t>(value), widths[index(field)]);
  }
  /// -0 would arrive as 0, and the sum makes it so.
  void set_real(Field field, float value) { values[index(field)] = std::bit_cast<std::uint32_t>(value + 0.0F); }

  // For a protocol whose y and z follow x. So do the places of its rings of events.
  [[nodiscard]] static constexpr Field after(Field first, int count) {
    return static_cast<Field>(index(first) + static_cast<std::size_t>(count));
  }
  [[nodiscard]] Vec3 get_vector(Field x) const { return {get_real(x), get_real(after(x, 1)), get_real(after(x, 2))}; }
  void set_vector(Field x, Vec3 value) {
    set_real(x, value.x);
    set_real(after(x, 1), value.y);
    set_real(after(x, 2), value.z);
  }

  friend bool operator==(const WireFields&, const WireFields&) = default;

 private:
  static constexpr std::size_t index(Field field) { return static_cast<std::size_t>(field); }
};

/// A bit for each of up to 128 fields.
template <std::size_t size>
struct FieldMask {
  static_assert(size <= 128);
  std::array<std::uint64_t, (size + 63) / 64> words{};

  [[nodiscard]] bool any() const { return (words.front() | words.back()) != 0; }
  /// Up to and including the last that is set.
  [[nodiscard]] int count() const {
    return static_cast<int>(size > 64 && words.back() != 0 ? 64 + std::bit_width(words.back())
                                                           : std::bit_width(words.front()));
  }
};

/// The elements that differ. Written so that compilers use vector instructions.
template <class T, std::size_t size>
FieldMask<size> changes(const std::array<T, size>& from, const std::array<T, size>& to) {
  std::array<std::uint8_t, (size + 7) / 8 * 8> differs{};
  for (std::size_t i = 0; i < size / 16 * 16; ++i) differs[i] = from[i] != to[i] ? 1 : 0;
  for (std::size_t i = size / 16 * 16; i < size; ++i) differs[i] = from[i] != to[i] ? 1 : 0;
  FieldMask<size> mask;
  for (std::size_t i = 0; i < differs.size(); i += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, &differs[i], sizeof(eight));
    mask.words[i / 64] |= (eight * 0x0102040810204080 >> 56) << i % 64;  // gathers the lowest bit of each byte
  }
  return mask;
}

/// After `prefix_length` set bits.
inline void write_value(BitWriter& out, std::uint32_t value, int width, int prefix_length) {
  const std::uint64_t prefix = (1U << prefix_length) - 1;
  if (width != real) return out.write(value, std::abs(width), prefix, prefix_length);
  const auto number = std::bit_cast<float>(value);
  if (number >= -small_bias && number < small_bias && static_cast<float>(static_cast<int>(number)) == number) {
    out.write(static_cast<int>(number) + small_bias, small_width, prefix, prefix_length + 1);
  } else {
    out.write(value, 32, prefix | 1U << prefix_length, prefix_length + 1);
  }
}

inline std::uint32_t read_value(BitReader& in, int width) {
  if (width != real) return as_received(in.read(std::abs(width)), width);
  if (in.bit()) return in.read(32);
  return std::bit_cast<std::uint32_t>(static_cast<float>(static_cast<int>(in.read(small_width)) - small_bias));
}

/// How many fields follow, and a bit for each that says whether it changed. `write` sends that bit with the value.
template <std::size_t size>
void write_fields(BitWriter& out, const FieldMask<size>& changed, const auto& write) {
  constexpr int longest_run = 56;  // that `raw` takes
  out.byte(changed.count());
  int next = 0;
  for (std::size_t word = 0; word < changed.words.size(); ++word) {
    for (std::uint64_t left = changed.words[word]; left != 0; left &= left - 1) {
      const int field = static_cast<int>(word) * 64 + std::countr_zero(left);
      for (; size > longest_run && field - next > longest_run; next += longest_run) out.raw(0, longest_run);
      if (field > next) out.raw(0, field - next);
      write(field);
      next = field + 1;
    }
  }
}

void read_fields(BitReader& in, std::size_t most, const auto& read) {
  const std::size_t count = in.byte();
  if (count > most) return in.fail("a count of fields above the protocol's");
  for (std::size_t field = 0; field < count; ++field) {
    if (in.bit()) read(field);
  }
}

}  // namespace gentity::net::q3
