// Exponentials and logarithms.
#include <limits>
#include <numbers>

#include "engine/core/double_double.hpp"
#include "gentity/exact_math.hpp"

namespace gentity {
namespace {

constexpr DoubleDouble log_of_two{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
constexpr auto exponential_terms = inverse_factorials<19>(0, 1);
constexpr auto logarithm_terms = inverse_odd_numbers<17>();

constexpr double no_number = std::numeric_limits<double>::quiet_NaN();
constexpr double endless = std::numeric_limits<double>::infinity();
/// The exponential of more than this overflows, and that of less than its negative is 0.
constexpr double largest_exponent = 750;
/// Above this, e^-x is lost beside e^x.
constexpr double one_sided = 40;

/// e^x is `factor` times 2 to the `twos`.
struct SplitExponential {
  DoubleDouble factor;
  int twos = 0;
};

SplitExponential split_exponential(DoubleDouble x) {
  const double twos = std::floor(x.high / log_of_two.high + 0.5);
  return {sum_of_series<7>(exponential_terms, x - log_of_two * DoubleDouble{twos}), static_cast<int>(twos)};
}

/// e^x times 2 to the `more_twos`.
double rounded_exponential(DoubleDouble x, int more_twos = 0) {
  if (std::fabs(x.high) > largest_exponent) return x.high > 0 ? endless : 0;
  const auto [factor, twos] = split_exponential(x);
  return std::ldexp(factor.high, twos + more_twos);
}

/// Twice the hyperbolic cosine with `sign` 1, and twice the sine with -1. For 0 <= x <= `one_sided`.
DoubleDouble hyperbolic_sum(double x, int sign) {
  constexpr double small_argument = 0.25;
  static constexpr auto odd_terms = inverse_factorials<9>(1, 2);
  if (sign < 0 && x < small_argument) return DoubleDouble{2 * x} * sum_of_series<3>(odd_terms, exact_product(x, x));
  const auto [factor, twos] = split_exponential({x});
  const DoubleDouble growing = scaled(factor, twos);
  return growing + DoubleDouble{static_cast<double>(sign)} / growing;
}

/// Of a finite number above 0.
DoubleDouble precise_logarithm(double value) {
  int twos = 0;
  double fraction = std::frexp(value, &twos);
  if (fraction < std::numbers::sqrt2 / 2) {
    fraction *= 2;
    --twos;
  }
  const DoubleDouble s = DoubleDouble{fraction - 1} / exact_sum(fraction, 1);
  return log_of_two * DoubleDouble{static_cast<double>(twos)} + (s + s) * sum_of_series<6>(logarithm_terms, s * s);
}

bool has_finite_logarithm(double value) { return value > 0 && value < endless; }

}  // namespace

double exponential(double value) { return std::isnan(value) ? no_number : rounded_exponential({value}); }

double logarithm(double value) {
  if (has_finite_logarithm(value)) return precise_logarithm(value).high;
  if (value == 0) return -endless;
  return value == endless ? endless : no_number;
}

double logarithm(double value, double base) {
  if (!has_finite_logarithm(value) || !has_finite_logarithm(base) || base == 1) {
    return logarithm(value) / logarithm(base);
  }
  return (precise_logarithm(value) / precise_logarithm(base)).high;
}

double power(double base, double exponent) {
  if (exponent == 0 || base == 1) return 1;
  if (std::isnan(base) || std::isnan(exponent)) return no_number;
  const bool is_whole = std::floor(exponent) == exponent;
  if (base < 0 && std::isfinite(base) && !is_whole) return no_number;
  const bool is_odd = is_whole && std::floor(exponent / 2) != exponent / 2;
  const double sign = std::signbit(base) && is_odd ? -1 : 1;
  const double size = std::fabs(base);
  if (size == 1) return sign;
  // Even the nearest number to 1 leaves the range of doubles with such an exponent.
  constexpr double huge_exponent = 0x1p64;
  if (!has_finite_logarithm(size) || std::fabs(exponent) > huge_exponent) {
    return sign * ((size > 1) == (exponent > 0) ? endless : 0);
  }
  return sign * rounded_exponential(precise_logarithm(size) * DoubleDouble{exponent});
}

double hyperbolic_sine(double value) {
  if (std::isnan(value)) return no_number;
  const double size = std::fabs(value);
  return std::copysign(size > one_sided ? rounded_exponential({size}, -1) : hyperbolic_sum(size, -1).high / 2, value);
}

double hyperbolic_cosine(double value) {
  if (std::isnan(value)) return no_number;
  const double size = std::fabs(value);
  return size > one_sided ? rounded_exponential({size}, -1) : hyperbolic_sum(size, 1).high / 2;
}

double hyperbolic_tangent(double value) {
  if (std::isnan(value)) return no_number;
  const double size = std::fabs(value);
  return std::copysign(size > one_sided ? 1 : (hyperbolic_sum(size, -1) / hyperbolic_sum(size, 1)).high, value);
}

}  // namespace gentity
