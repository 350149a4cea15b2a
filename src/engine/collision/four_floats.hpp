// Four numbers in one vector register, on any processor. A point leaves the fourth at zero.
#pragma once

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

#include <bit>
#include <cstdint>
#include <cstring>

#include "gentity/math.hpp"

namespace gentity {

using FourFloats = float __attribute__((vector_size(16)));
/// Also the result of a comparison, where each lane is all ones or all zeros.
using FourInts = std::int32_t __attribute__((vector_size(16)));

inline FourFloats four_of(const Vec3& point) { return FourFloats{point.x, point.y, point.z, 0}; }
inline Vec3 vec3_of(FourFloats point) { return {point[0], point[1], point[2]}; }

// The compiler makes a single instruction of the plain form only where neither side is a constant.
#if defined(__SSE2__)
inline FourFloats min(FourFloats a, FourFloats b) { return _mm_min_ps(a, b); }
inline FourFloats max(FourFloats a, FourFloats b) { return _mm_max_ps(a, b); }
/// The top bit of each lane.
inline unsigned bits(FourInts lanes) { return _mm_movemask_ps(std::bit_cast<FourFloats>(lanes)); }
#else
inline FourFloats min(FourFloats a, FourFloats b) { return a < b ? a : b; }
inline FourFloats max(FourFloats a, FourFloats b) { return a > b ? a : b; }
inline unsigned bits(FourInts lanes) {
  const FourInts weighed = (lanes < 0) & FourInts{1, 2, 4, 8};
  return weighed[0] | weighed[1] | weighed[2] | weighed[3];
}
#endif

inline FourFloats abs(FourFloats values) {
  return std::bit_cast<FourFloats>(std::bit_cast<FourInts>(values) & 0x7FFFFFFF);
}

/// Each lane of `sizes`, which must not be negative, with the sign of the same lane of `signs`.
inline FourFloats signed_as(FourFloats sizes, FourFloats signs) {
  return std::bit_cast<FourFloats>(std::bit_cast<FourInts>(sizes) | (std::bit_cast<FourInts>(signs) & ~0x7FFFFFFF));
}

inline bool is_zero(FourFloats values) { return bits(values != 0) == 0; }

/// A box in two registers.
struct Corners {
  FourFloats low;
  FourFloats high;
};

/// Reads the box in the pieces in which compilers copy one: a read across two fresh writes has to wait for both.
inline Corners corners_of(const Bounds& box) {
  FourFloats front;
  std::memcpy(&front, &box, sizeof front);
  const FourFloats back{box.maxs.y, box.maxs.z, 0, 0};
  return {std::bit_cast<FourFloats>(std::bit_cast<FourInts>(front) & FourInts{-1, -1, -1, 0}),
          __builtin_shufflevector(front, back, 3, 4, 5, 6)};
}

/// As for `Bounds`, without a branch.
inline bool overlap(const Corners& a, const Corners& b) {
  return bits((a.low <= b.high) & (b.low <= a.high)) == 0b1111;
}

}  // namespace gentity
