// Sines, cosines and their inverses.
#include <algorithm>
#include <cstdint>
#include <limits>
#include <numbers>

#include "engine/core/double_double.hpp"
#include "gentity/exact_math.hpp"

namespace gentity {
namespace {

constexpr std::array right_angle_parts{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110};
constexpr DoubleDouble right_angle{right_angle_parts[0], right_angle_parts[1]};
/// Of 0, 1/8, 2/8 and so on up to 1.
constexpr auto arc_tangents_of_eighths = std::to_array<DoubleDouble>({{0, 0},
                                                                      {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
                                                                      {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
                                                                      {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
                                                                      {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                                                      {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
                                                                      {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
                                                                      {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
                                                                      {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}});

constexpr auto sine_terms = inverse_factorials<11>(1, 2);
constexpr auto cosine_terms = inverse_factorials<11>(0, 2);
constexpr auto arc_tangent_terms = inverse_odd_numbers<9>();

constexpr double no_angle = std::numeric_limits<double>::quiet_NaN();
/// Below this a sine, a tangent or an arc sine rounds to its argument.
constexpr double tiny_angle = 0x1p-27;

/// An angle as a number of right angles, and a rest of at most half of one.
struct ReducedAngle {
  std::int64_t quarters = 0;
  DoubleDouble rest;
};

std::int64_t nearest_quarters(double angle) {
  return static_cast<std::int64_t>(angle * (2 / std::numbers::pi) + std::copysign(0.5, angle));
}

ReducedAngle reduce_angle(double angle) {
  constexpr double largest = 0x1p45;
  if (std::fabs(angle) > largest) angle = std::fmod(angle, 2 * std::numbers::pi);
  ReducedAngle reduced{nearest_quarters(angle), {angle}};
  if (reduced.quarters == 0) return reduced;
  for (const double part : right_angle_parts) {
    reduced.rest = reduced.rest - exact_product(static_cast<double>(reduced.quarters), part);
  }
  return reduced;
}

/// The sine of the angle plus `more_quarters` right angles.
DoubleDouble precise_sine(const ReducedAngle& angle, int more_quarters) {
  const std::int64_t quarters = angle.quarters + more_quarters;
  const DoubleDouble x = -(angle.rest * angle.rest);
  const DoubleDouble size =
      (quarters & 1) != 0 ? sum_of_series<3>(cosine_terms, x) : angle.rest * sum_of_series<3>(sine_terms, x);
  return (quarters & 2) != 0 ? -size : size;
}

/// The stock servers take their floats' sines from the GNU C library, whose last bit is not always the nearest. To
/// agree with them this uses the same minimax coefficients, which Arm publishes in its Optimized Routines.
float single_sine(float angle, int more_quarters) {
  constexpr float largest_for_one_part = 120;
  ReducedAngle reduced;
  if (std::fabs(angle) < largest_for_one_part) {
    reduced.quarters = nearest_quarters(angle);
    reduced.rest.high = angle - static_cast<double>(reduced.quarters) * right_angle.high;
  } else if (std::isfinite(angle)) {
    reduced = reduce_angle(angle);
  } else {
    return static_cast<float>(no_angle);
  }
  const std::int64_t quarters = reduced.quarters + more_quarters;
  const double x = reduced.rest.high;
  const double z = x * x;
  const double odd = x * (1 + z * (-0x1.555545995a603p-3 + z * (0x1.1107605230bc4p-7 + z * -0x1.994eb3774cf24p-13)));
  const double even = 1 + z * (-0x1.ffffffd0c621cp-2 +
                               z * (0x1.55553e1068f19p-5 + z * (-0x1.6c087e89a359dp-10 + z * 0x1.99343027bf8c3p-16)));
  // Both series cost less than a branch on the quarter, which cannot be predicted.
  const std::array by_quarter{odd, even, -odd, -even};
  return static_cast<float>(by_quarter[quarters & 3]);
}

/// Of a ratio from 0 to 1: that of the nearest eighth, and a series for the angle between the two.
DoubleDouble arc_tangent_of_ratio(DoubleDouble ratio) {
  const auto eighths = static_cast<std::size_t>((ratio.high * 16 + 1) / 2);
  const DoubleDouble nearest{static_cast<double>(eighths) / 8};
  const DoubleDouble rest = (ratio - nearest) / (DoubleDouble{1} + ratio * nearest);
  return arc_tangents_of_eighths[eighths] + rest * sum_of_series<2>(arc_tangent_terms, -(rest * rest));
}

/// The angle of a point other than the origin, from the sizes of its coordinates and the sign of its x.
double angle_of_point(DoubleDouble y, DoubleDouble x, bool is_left) {
  const DoubleDouble angle = y.high > x.high ? right_angle - arc_tangent_of_ratio(x / y) : arc_tangent_of_ratio(y / x);
  return is_left ? (right_angle + right_angle - angle).high : angle.high;
}

/// Of a right triangle whose hypotenuse is 1.
DoubleDouble other_leg(double leg) { return square_root(exact_sum(1, leg) * exact_sum(1, -leg)); }

}  // namespace

double sine(double angle) {
  if (std::fabs(angle) < tiny_angle) return angle;
  return std::isfinite(angle) ? precise_sine(reduce_angle(angle), 0).high : no_angle;
}

double cosine(double angle) { return std::isfinite(angle) ? precise_sine(reduce_angle(angle), 1).high : no_angle; }

double tangent(double angle) {
  if (std::fabs(angle) < tiny_angle) return angle;
  if (!std::isfinite(angle)) return no_angle;
  const ReducedAngle reduced = reduce_angle(angle);
  return (precise_sine(reduced, 0) / precise_sine(reduced, 1)).high;
}

float sine(float angle) { return single_sine(angle, 0); }

float cosine(float angle) { return single_sine(angle, 1); }

double arc_sine(double value) {
  if (std::fabs(value) < tiny_angle) return value;
  if (std::isnan(value) || std::fabs(value) > 1) return no_angle;
  return std::copysign(angle_of_point({std::fabs(value)}, other_leg(value), false), value);
}

double arc_cosine(double value) {
  if (std::isnan(value) || std::fabs(value) > 1) return no_angle;
  return angle_of_point(other_leg(value), {std::fabs(value)}, value < 0);
}

double arc_tangent(double y, double x) {
  if (std::isnan(y) || std::isnan(x)) return no_angle;
  double up = std::fabs(y);
  double across = std::fabs(x);
  if (std::isinf(up) || std::isinf(across)) {
    up = std::isinf(up) ? 1 : 0;
    across = std::isinf(across) ? 1 : 0;
  }
  if (up == 0) across = 1;
  // Only the ratio counts, and the arithmetic needs room above and below its numbers.
  constexpr double limit = 0x1p400;
  if (const double larger = std::max(up, across); larger > limit || larger < 1 / limit) {
    const double scale = larger > limit ? 0x1p-600 : 0x1p600;
    up *= scale;
    across *= scale;
  }
  return std::copysign(angle_of_point({up}, {across}, std::signbit(x)), y);
}

}  // namespace gentity
