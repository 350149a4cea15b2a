// Eight lanes as two groups of four, which the compiler maps to whatever vectors the processor has.
#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>

#include "engine/collision/search.hpp"

namespace gentity {
namespace {

using gentity::abs;
using gentity::bits;
using gentity::max;
using gentity::min;

struct EightFloats {
  FourFloats low;
  FourFloats high;
};

/// Each lane is all ones or all zeros.
struct Mask {
  FourInts low;
  FourInts high;
};

inline EightFloats operator+(EightFloats a, EightFloats b) { return {a.low + b.low, a.high + b.high}; }
inline EightFloats operator-(EightFloats a, EightFloats b) { return {a.low - b.low, a.high - b.high}; }
inline EightFloats operator*(EightFloats a, EightFloats b) { return {a.low * b.low, a.high * b.high}; }
inline EightFloats operator/(EightFloats a, EightFloats b) { return {a.low / b.low, a.high / b.high}; }
inline Mask operator>(EightFloats a, EightFloats b) { return {a.low > b.low, a.high > b.high}; }
inline Mask operator>=(EightFloats a, EightFloats b) { return {a.low >= b.low, a.high >= b.high}; }
inline Mask operator==(EightFloats a, EightFloats b) { return {a.low == b.low, a.high == b.high}; }
inline Mask operator&(Mask a, Mask b) { return {a.low & b.low, a.high & b.high}; }

inline EightFloats splat(float value) {
  const FourFloats four{value, value, value, value};
  return {four, four};
}

inline EightFloats load(const Lanes<float>& values) { return std::bit_cast<EightFloats>(values); }
inline float first_lane(EightFloats values) { return values.low[0]; }

inline EightFloats select(Mask mask, EightFloats yes, EightFloats no) {
  return {mask.low ? yes.low : no.low, mask.high ? yes.high : no.high};
}

inline EightFloats min(EightFloats a, EightFloats b) { return {min(a.low, b.low), min(a.high, b.high)}; }
inline EightFloats max(EightFloats a, EightFloats b) { return {max(a.low, b.low), max(a.high, b.high)}; }
inline EightFloats abs(EightFloats values) { return {abs(values.low), abs(values.high)}; }

inline unsigned bits(Mask mask) { return bits(mask.low) | bits(mask.high) << 4; }

/// The first lane of each, then the second of each, and so on.
inline EightFloats interleaved(FourFloats even, FourFloats odd) {
  return {__builtin_shufflevector(even, odd, 0, 4, 1, 5), __builtin_shufflevector(even, odd, 2, 6, 3, 7)};
}

using SixteenBytes = std::int8_t __attribute__((vector_size(16)));

/// 32 bytes, which are numbers or the result of a comparison.
struct Bytes {
  SixteenBytes low;
  SixteenBytes high;
};

inline Bytes operator>(Bytes a, Bytes b) { return {a.low > b.low, a.high > b.high}; }
inline Bytes operator==(Bytes a, Bytes b) { return {a.low == b.low, a.high == b.high}; }
inline Bytes operator&(Bytes a, Bytes b) { return {a.low & b.low, a.high & b.high}; }
inline Bytes operator|(Bytes a, Bytes b) { return {a.low | b.low, a.high | b.high}; }

inline Bytes load(const std::int8_t* from) {
  Bytes bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

/// The low byte of one lane, in every byte.
template <int lane>
inline Bytes spread(FourInts values) {
  const SixteenBytes sixteen = SixteenBytes{} + static_cast<std::int8_t>(values[lane]);
  return {sixteen, sixteen};
}

inline std::uint32_t bits(SixteenBytes mask) {
#if defined(__SSE2__)
  return _mm_movemask_epi8(std::bit_cast<__m128i>(mask));
#else
  std::uint32_t found = 0;
  for (unsigned byte = 0; byte < sizeof mask; ++byte) found |= mask[byte] & 1 ? 1U << byte : 0;
  return found;
#endif
}

inline std::uint32_t bits(Bytes mask) { return bits(mask.low) | bits(mask.high) << 16; }

/// The greatest of the values, in every lane.
inline EightFloats greatest(EightFloats values) {
  const FourFloats four = max(values.low, values.high);
  const FourFloats two = max(four, __builtin_shufflevector(four, four, 2, 3, 0, 1));
  const FourFloats one = max(two, __builtin_shufflevector(two, two, 1, 0, 3, 2));
  return {one, one};
}

inline unsigned top_bits(const Lanes<std::uint32_t>& values) { return bits(std::bit_cast<Mask>(values)); }

/// The lanes that have any of the mask's contents.
inline Mask sharing(const Lanes<Contents>& contents, Contents mask) {
  const auto lanes = std::bit_cast<Mask>(contents);
  const auto wanted = static_cast<std::int32_t>(mask);
  return {(lanes.low & wanted) != 0, (lanes.high & wanted) != 0};
}

/// Writes the chosen lanes one after another and returns their number. There must be room for all eight.
inline unsigned pack(const Lanes<std::uint32_t>& values, unsigned chosen, std::uint32_t* out) {
  unsigned count = 0;
  for (; chosen != 0; chosen &= chosen - 1) out[count++] = values[std::countr_zero(chosen)];
  return count;
}

/// Times are not negative, so they sort as their bits do. The last three bits give way to the lane's number.
inline std::uint32_t key_of(const EightFloats& times, unsigned lane) {
  return (std::bit_cast<Lanes<std::uint32_t>>(times)[lane] & ~7U) | lane;
}

/// The chosen lane with the least time. At least one lane must be chosen.
inline unsigned earliest_lane(EightFloats times, Mask chosen) {
  std::uint32_t least = ~0U;
  for (unsigned left = bits(chosen); left != 0; left &= left - 1)
    least = std::min(least, key_of(times, std::countr_zero(left)));
  return least & 7;
}

/// As `pack`, but sorted by time. The times come out rounded down a little.
inline unsigned pack_latest_first(const Lanes<std::uint32_t>& values, EightFloats times, Mask chosen,
                                  std::uint32_t* values_out, float* times_out) {
  Lanes<std::uint32_t> keys;
  unsigned count = 0;
  for (unsigned left = bits(chosen); left != 0; left &= left - 1) {
    const std::uint32_t key = key_of(times, std::countr_zero(left));
    unsigned place = count++;
    for (; place > 0 && keys[place - 1] < key; --place) keys[place] = keys[place - 1];
    keys[place] = key;
  }
  for (unsigned i = 0; i < count; ++i) {
    values_out[i] = values[keys[i] & 7];
    times_out[i] = std::bit_cast<float>(keys[i] & ~7U);
  }
  return count;
}

}  // namespace
}  // namespace gentity

#include "engine/collision/search_kernel.hpp"

namespace gentity {

SearchFunctions portable_search(GameKind game, SweptShape shape) {
  if (shape == SweptShape::capsule) return search_of<SweepForm::capsule>;
  return game == GameKind::et ? search_of<SweepForm::et_box> : search_of<SweepForm::arena_box>;
}

}  // namespace gentity
