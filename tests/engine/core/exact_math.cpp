// Our own functions, against the C library's for `long double`.
#include "gentity/exact_math.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

namespace gentity::test {
namespace {

constexpr int math_samples = 20'000;
constexpr double infinite = std::numeric_limits<double>::infinity();

/// The next of a fixed sequence of numbers that fills the range evenly.
double spread_over(int index, double low, double high) {
  return low + (high - low) * std::fmod(index * (std::numbers::phi - 1), 1.0);
}

template <class Number>
double error_in_last_places(Number got, long double exact) {
  const Number size = std::fabs(static_cast<Number>(exact));
  return static_cast<double>(std::fabs(got - exact) / (std::nextafter(size, Number{INFINITY}) - size));
}

double worst_error(double low, double high, const auto& ours, const auto& exact) {
  double worst = 0;
  for (int i = 1; i <= math_samples; ++i) {
    const double x = spread_over(i, low, high);
    const double error = error_in_last_places(ours(x), exact(static_cast<long double>(x)));
    if (std::isnan(error) || error > worst) worst = error;
  }
  return worst;
}

#define EXPECT_NEAREST(low, high, ours, exact) \
  EXPECT_LT(worst_error(low, high, [](double x) { return ours; }, [](long double x) { return exact; }), 0.503)

TEST(ExactMath, GivesTheNearestDouble) {
  for (const double size : {1e-7, 1.0, 7.0, 1e4, 1e13}) {
    EXPECT_NEAREST(-size, size, sine(x), std::sin(x));
    EXPECT_NEAREST(-size, size, cosine(x), std::cos(x));
    EXPECT_NEAREST(-size, size, tangent(x), std::tan(x));
    EXPECT_NEAREST(-size, size, arc_tangent(x), std::atan(x));
    EXPECT_NEAREST(-size, size, arc_tangent(-3, x), std::atan2(-3.0L, x));
    EXPECT_NEAREST(0, size, logarithm(x), std::log(x));
    EXPECT_NEAREST(0, size, logarithm(x, 10), std::log10(x));
    EXPECT_NEAREST(0, size, power(x, 17.25), std::pow(x, 17.25L));
  }
  EXPECT_NEAREST(-1, 1, arc_sine(x), std::asin(x));
  EXPECT_NEAREST(-1, 1, arc_cosine(x), std::acos(x));
  for (const double size : {1e-3, 2.0, 700.0}) {
    EXPECT_NEAREST(-size, size, exponential(x), std::exp(x));
    EXPECT_NEAREST(-size, size, power(1.5, x), std::pow(1.5L, x));
    EXPECT_NEAREST(-size, size, hyperbolic_sine(x), std::sinh(x));
    EXPECT_NEAREST(-size, size, hyperbolic_cosine(x), std::cosh(x));
    EXPECT_NEAREST(-size, size, hyperbolic_tangent(x), std::tanh(x));
  }
}

TEST(ExactMath, FloatsAreAsCloseAsTheStockServers) {
  for (int i = 1; i <= math_samples; ++i) {
    const auto x = static_cast<float>(spread_over(i, -200, 200));
    ASSERT_LT(error_in_last_places(sine(x), std::sin(static_cast<long double>(x))), 0.57) << x;
    ASSERT_LT(error_in_last_places(cosine(x), std::cos(static_cast<long double>(x))), 0.57) << x;
  }
}

TEST(ExactMath, WholeResultsAreExact) {
  double tens = 1;
  for (int n = 0; n <= 22; ++n, tens *= 10) {
    EXPECT_EQ(power(10, n), tens);
    EXPECT_EQ(logarithm(tens, 10), n);
  }
  for (int n = -1074; n <= 1023; ++n) {
    EXPECT_EQ(power(2, n), std::ldexp(1.0, n));
    EXPECT_EQ(logarithm(std::ldexp(1.0, n), 2), n);
  }
  EXPECT_EQ(power(-3, 5), -243);
  EXPECT_EQ(power(144, 0.5), 12);
}

TEST(ExactMath, ZerosAndInfinitiesFollowC) {
  const auto is_same = [](double got, long double exact) {
    const auto wanted = static_cast<double>(exact);
    return std::isnan(wanted) ? std::isnan(got)
                              : std::bit_cast<std::uint64_t>(got) == std::bit_cast<std::uint64_t>(wanted);
  };
  const auto edges = {0.0, -0.0, 1.0,   -1.0,   0.5,      -0.5,     2.0,       -2.0,
                      3.0, -3.0, 1e300, -1e300, 0x1p-900, infinite, -infinite, double{NAN}};
  for (const double a : edges) {
    const long double x = a;
    EXPECT_TRUE(is_same(exponential(a), std::exp(x)) && is_same(logarithm(a), std::log(x))) << a;
    EXPECT_TRUE(is_same(arc_sine(a), std::asin(x)) && is_same(arc_cosine(a), std::acos(x))) << a;
    EXPECT_TRUE(is_same(hyperbolic_sine(a), std::sinh(x)) && is_same(hyperbolic_tangent(a), std::tanh(x))) << a;
    EXPECT_TRUE(std::fabs(a) == 1e300 ? std::fabs(sine(a)) <= 1 : is_same(sine(a), std::sin(x))) << a;
    for (const double b : edges) {
      EXPECT_TRUE(is_same(power(a, b), std::pow(x, static_cast<long double>(b)))) << a << " ^ " << b;
      EXPECT_TRUE(is_same(arc_tangent(a, b), std::atan2(x, static_cast<long double>(b)))) << a << ", " << b;
    }
  }
}

}  // namespace
}  // namespace gentity::test
