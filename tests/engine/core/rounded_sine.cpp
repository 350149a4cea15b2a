#include "engine/core/rounded_sine.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <limits>
#include <random>

namespace gentity::test {
namespace {

bool rounds_as_the_exact_sine(double angle) {
  return std::bit_cast<std::uint32_t>(rounded_sine(angle)) ==
         std::bit_cast<std::uint32_t>(static_cast<float>(sine(angle)));
}

TEST(RoundedSine, EqualsTheExactOneAtRandomAngles) {
  std::mt19937_64 dice(1);
  for (int i = 0; i < 300'000; ++i) {
    const double share = static_cast<double>(dice() >> 11) * 0x1p-52 - 1;
    const double angle = std::ldexp(share, static_cast<int>(dice() % 32) - 8);
    ASSERT_TRUE(rounds_as_the_exact_sine(angle)) << angle;
  }
}

TEST(RoundedSine, EqualsItWhereTheRoundingIsInDoubt) {
  std::mt19937_64 dice(2);
  for (int i = 0; i < 20'000; ++i) {
    const float below = static_cast<float>(dice() >> 40) * 0x1p-24F;
    const double halfway = (double{below} + std::nextafter(below, 2.0F)) / 2;
    ASSERT_TRUE(rounds_as_the_exact_sine(arc_sine(halfway))) << halfway;
    ASSERT_TRUE(rounds_as_the_exact_sine(i * 17 * std::numbers::pi / 2)) << i;
  }
  for (const double angle : {-0.0, 1e-300, -1e-40, 1e300}) EXPECT_TRUE(rounds_as_the_exact_sine(angle)) << angle;
  EXPECT_TRUE(std::isnan(rounded_sine(std::numeric_limits<double>::infinity())));
}

}  // namespace
}  // namespace gentity::test
