// Eight lanes in one AVX2 register. Every header but the kernel must come before the instruction set is switched on.
#include "engine/collision/search.hpp"

#if defined(__x86_64__)

#include <immintrin.h>

#include <algorithm>
#include <cstddef>

namespace gentity {
namespace {

/// For each set of lanes, their numbers in order, a byte each.
constexpr std::array<std::uint64_t, 256> packings = [] {
  std::array<std::uint64_t, 256> table{};
  for (unsigned chosen = 0; chosen < table.size(); ++chosen) {
    for (unsigned lane = lane_count; lane-- > 0;) {
      if ((chosen >> lane & 1) != 0) table[chosen] = table[chosen] << 8 | lane;
    }
  }
  return table;
}();

}  // namespace
}  // namespace gentity

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,popcnt"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,popcnt")
#endif

namespace gentity {
namespace {

using EightFloats = float __attribute__((vector_size(32)));
using Mask = std::int32_t __attribute__((vector_size(32)));
using Bytes = std::int8_t __attribute__((vector_size(32)));

inline EightFloats splat(float value) { return _mm256_set1_ps(value); }
inline EightFloats load(const Lanes<float>& values) { return _mm256_load_ps(values.data()); }
inline __m256i load(const Lanes<std::uint32_t>& values) {
  return _mm256_load_si256(reinterpret_cast<const __m256i*>(values.data()));
}
inline void store(void* out, __m256i values) { _mm256_storeu_si256(static_cast<__m256i*>(out), values); }

inline float first_lane(EightFloats values) { return values[0]; }
inline EightFloats abs(EightFloats values) { return _mm256_andnot_ps(splat(-0.0F), values); }
inline EightFloats min(EightFloats a, EightFloats b) { return _mm256_min_ps(a, b); }
inline EightFloats max(EightFloats a, EightFloats b) { return _mm256_max_ps(a, b); }
inline EightFloats select(Mask mask, EightFloats yes, EightFloats no) { return mask ? yes : no; }
inline unsigned bits(Mask mask) { return _mm256_movemask_ps(reinterpret_cast<__m256>(mask)); }

inline EightFloats interleaved(FourFloats even, FourFloats odd) {
  return _mm256_set_m128(_mm_unpackhi_ps(even, odd), _mm_unpacklo_ps(even, odd));
}

inline Bytes load(const std::int8_t* bytes) {
  return reinterpret_cast<Bytes>(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes)));
}
inline std::uint32_t bits(Bytes mask) { return _mm256_movemask_epi8(reinterpret_cast<__m256i>(mask)); }

template <int lane>
inline Bytes spread(FourInts values) {
  return reinterpret_cast<Bytes>(_mm256_broadcastb_epi8(_mm_shuffle_epi32(reinterpret_cast<__m128i>(values), lane)));
}

constexpr int swap_neighbors = 0b10'11'00'01;
constexpr int swap_pairs = 0b01'00'11'10;
constexpr int reverse_fours = 0b00'01'10'11;

inline EightFloats greatest(EightFloats values) {
  values = max(values, _mm256_permute2f128_ps(values, values, 1));
  values = max(values, _mm256_permute_ps(values, swap_pairs));
  return max(values, _mm256_permute_ps(values, swap_neighbors));
}

inline Mask sharing(const Lanes<Contents>& contents, Contents mask) {
  return (reinterpret_cast<Mask>(load(contents)) & static_cast<std::int32_t>(mask)) != 0;
}

inline unsigned top_bits(const Lanes<std::uint32_t>& values) { return bits(reinterpret_cast<Mask>(load(values))); }

inline unsigned pack(const Lanes<std::uint32_t>& values, unsigned chosen, std::uint32_t* out) {
  const __m256i order = _mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(&packings[chosen])));
  store(out, _mm256_permutevar8x32_epi32(load(values), order));
  return __builtin_popcount(chosen);
}

/// One round of a sorting network: each lane meets its partner, and those in `lesser` keep the smaller key.
template <int lesser>
inline __m256i exchange(__m256i keys, __m256i partners) {
  return _mm256_blend_epi32(_mm256_max_epi32(keys, partners), _mm256_min_epi32(keys, partners), lesser);
}

inline __m256i descending(__m256i keys) {
  keys = exchange<0b10101010>(keys, _mm256_shuffle_epi32(keys, swap_neighbors));
  keys = exchange<0b11001100>(keys, _mm256_shuffle_epi32(keys, reverse_fours));
  keys = exchange<0b10101010>(keys, _mm256_shuffle_epi32(keys, swap_neighbors));
  keys = exchange<0b11110000>(keys, _mm256_shuffle_epi32(_mm256_permute2x128_si256(keys, keys, 1), reverse_fours));
  keys = exchange<0b11001100>(keys, _mm256_shuffle_epi32(keys, swap_pairs));
  return exchange<0b10101010>(keys, _mm256_shuffle_epi32(keys, swap_neighbors));
}

/// Sort keys made of each time and its lane's number; -1 for a lane that is not chosen.
inline __m256i keys_of(EightFloats times, Mask chosen) {
  return reinterpret_cast<__m256i>((reinterpret_cast<Mask>(times) & ~7) | Mask{0, 1, 2, 3, 4, 5, 6, 7} | ~chosen);
}

inline unsigned earliest_lane(EightFloats times, Mask chosen) {
  const __m256i keys = keys_of(times, chosen);
  const __m128i four = _mm_min_epu32(_mm256_castsi256_si128(keys), _mm256_extracti128_si256(keys, 1));
  const __m128i two = _mm_min_epu32(four, _mm_shuffle_epi32(four, swap_pairs));
  return _mm_cvtsi128_si32(_mm_min_epu32(two, _mm_shuffle_epi32(two, swap_neighbors))) & 7;
}

inline unsigned pack_latest_first(const Lanes<std::uint32_t>& values, EightFloats times, Mask chosen,
                                  std::uint32_t* values_out, float* times_out) {
  const __m256i sorted = descending(keys_of(times, chosen));
  store(values_out, _mm256_permutevar8x32_epi32(load(values), sorted));
  store(times_out, _mm256_andnot_si256(_mm256_set1_epi32(7), sorted));
  return __builtin_popcount(bits(chosen));
}

}  // namespace
}  // namespace gentity

#include "engine/collision/search_kernel.hpp"

#if defined(__clang__)
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

#endif

namespace gentity {

SearchFunctions fastest_search(GameKind game, SweptShape shape) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) {
    if (shape == SweptShape::capsule) return search_of<SweepForm::capsule>;
    return game == GameKind::et ? search_of<SweepForm::et_box> : search_of<SweepForm::arena_box>;
  }
#endif
  return portable_search(game, shape);
}

}  // namespace gentity
