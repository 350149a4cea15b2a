// The exact sine rounded to a float, at a fraction of its cost.
#pragma once

#include <bit>
#include <cstdint>
#include <numbers>

#include "engine/core/double_double.hpp"
#include "gentity/exact_math.hpp"

namespace gentity {

inline constexpr auto rough_sine_terms = inverse_factorials<9>(1, 2);

/// Always equals `static_cast<float>(sine(angle))`. It estimates the sine in plain doubles, and calls `sine` only if
/// the estimate's error could change the rounding.
inline float rounded_sine(double angle) {
  constexpr double largest = 0x1p20;
  constexpr double smallest = 0x1p-60;
  const bool is_ordinary = std::fabs(angle) > smallest && std::fabs(angle) < largest;
  if (!is_ordinary) return static_cast<float>(sine(angle));

  // The first part of pi has 33 bits, so its product with the count is exact.
  constexpr double pi_high = 0x1.921fb544p+1;
  constexpr double pi_low = 0x1.0b4611a626331p-33;
  // Adding this rounds to a whole number, which is then in the sum's lowest bits.
  constexpr double rounder = 0x1.8p52;
  const double sum = angle * std::numbers::inv_pi + rounder;
  const double half_turns = sum - rounder;
  const double x = (angle - half_turns * pi_high) - half_turns * pi_low;

  // Taylor's series to the 17th power, in pairs of terms that can be computed side by side. It is off by under 2^-44.
  const auto& terms = rough_sine_terms;
  const double z = x * x;
  const double z2 = z * z;
  const double z4 = z2 * z2;
  const auto pair = [&](std::size_t first) { return terms[first].high - terms[first + 1].high * z; };
  const double size = x * ((pair(0) + pair(2) * z2) + z4 * ((pair(4) + pair(6) * z2) + terms[8].high * z4));
  const double estimate = (std::bit_cast<std::uint64_t>(sum) & 1) != 0 ? -size : size;

  const double error = std::fabs(size) * 0x1p-40 + std::fabs(angle) * 0x1p-80;
  const auto rounded = static_cast<float>(estimate - error);
  return rounded == static_cast<float>(estimate + error) ? rounded : static_cast<float>(sine(angle));
}

}  // namespace gentity
