// Numbers of about 106 bits, as the sum of two doubles, after Dekker and Knuth. They use only the four operations,
// whose results IEEE 754 fixes. Magnitudes must stay below 2^996.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>

namespace gentity {

struct DoubleDouble {
  double high = 0;  ///< The whole number, rounded.
  double low = 0;
};

constexpr DoubleDouble exact_sum(double a, double b) {
  const double sum = a + b;
  const double b_in_sum = sum - a;
  return {sum, (a - (sum - b_in_sum)) + (b - b_in_sum)};
}

/// `exact_sum` for when `large` is no smaller than `rest`.
constexpr DoubleDouble ordered_sum(double large, double rest) {
  const double sum = large + rest;
  return {sum, rest - (sum - large)};
}

constexpr DoubleDouble exact_product(double a, double b) {
  constexpr double splitter = 0x1p27 + 1;
  const double a_high = a * splitter - (a * splitter - a);
  const double b_high = b * splitter - (b * splitter - b);
  const double a_low = a - a_high;
  const double b_low = b - b_high;
  const double product = a * b;
  return {product, ((a_high * b_high - product) + a_high * b_low + a_low * b_high) + a_low * b_low};
}

constexpr DoubleDouble operator-(DoubleDouble a) { return {-a.high, -a.low}; }

constexpr DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
  const DoubleDouble highs = exact_sum(a.high, b.high);
  const DoubleDouble lows = exact_sum(a.low, b.low);
  const DoubleDouble most = ordered_sum(highs.high, highs.low + lows.high);
  return ordered_sum(most.high, most.low + lows.low);
}

constexpr DoubleDouble operator-(DoubleDouble a, DoubleDouble b) { return a + -b; }

constexpr DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
  const DoubleDouble highs = exact_product(a.high, b.high);
  return ordered_sum(highs.high, highs.low + (a.high * b.low + a.low * b.high));
}

constexpr DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
  const double first = a.high / b.high;
  return ordered_sum(first, (a - b * DoubleDouble{first}).high / b.high);
}

inline DoubleDouble square_root(DoubleDouble a) {
  const double first = std::sqrt(a.high);
  return first == 0 ? DoubleDouble{} : ordered_sum(first, (a - exact_product(first, first)).high / (2 * first));
}

/// Times 2 to the `exponent`.
inline DoubleDouble scaled(DoubleDouble a, int exponent) {
  return {std::ldexp(a.high, exponent), std::ldexp(a.low, exponent)};
}

/// A power series whose terms shrink quickly, so that only the first `precise` need more than a double.
template <std::size_t precise, std::size_t count>
constexpr DoubleDouble sum_of_series(const std::array<DoubleDouble, count>& coefficients, DoubleDouble x) {
  DoubleDouble sum;
  for (std::size_t i = count; i-- > precise;) sum.high = sum.high * x.high + coefficients[i].high;
  for (std::size_t i = precise; i-- > 0;) {
    const DoubleDouble rest = sum * x;
    sum = ordered_sum(coefficients[i].high, rest.high);
    sum = ordered_sum(sum.high, sum.low + (coefficients[i].low + rest.low));
  }
  return sum;
}

/// The coefficients 1/first!, 1/(first + step)!, and so on.
template <std::size_t count>
constexpr std::array<DoubleDouble, count> inverse_factorials(int first, int step) {
  std::array<DoubleDouble, count> terms{};
  DoubleDouble term{1};
  for (int done = 0, wanted = first; DoubleDouble & each : terms) {
    while (done < wanted) term = term / DoubleDouble{static_cast<double>(++done)};
    each = term;
    wanted += step;
  }
  return terms;
}

/// The coefficients 1, 1/3, 1/5, and so on.
template <std::size_t count>
constexpr std::array<DoubleDouble, count> inverse_odd_numbers() {
  std::array<DoubleDouble, count> terms{};
  for (std::size_t i = 0; i < count; ++i) terms[i] = DoubleDouble{1} / DoubleDouble{static_cast<double>(2 * i + 1)};
  return terms;
}

}  // namespace gentity
