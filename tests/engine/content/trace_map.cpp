#include "engine/content/trace_map.hpp"

#include <gtest/gtest.h>

#include "engine/content/samples.hpp"

namespace gentity::test {
namespace {

constexpr std::size_t header_bytes = 18;
constexpr Vec3 top_left{0, 2560, 0};
constexpr Vec3 bottom_right{2560, 0, 0};

std::string image(int least_sky, int greatest_sky) {
  std::string bytes = std::string(header_bytes, '\0') + words({-300, 100, 0, 0, least_sky, greatest_sky});
  bytes.resize(header_bytes + std::size_t{256} * 256 * 4);
  return bytes;
}

void set_sky(std::string& bytes, std::size_t column, std::size_t row, int steps) {
  bytes[header_bytes + ((255 - row) * 256 + column) * 4] = static_cast<char>(steps);
}

TEST(TraceMap, ScalesTheNearestCell) {
  std::string bytes = image(1000, 1508);
  set_sky(bytes, 3, 1, 200);
  set_sky(bytes, 255, 0, 1);
  const TraceMap map(bytes, "a.tga", top_left, bottom_right);
  EXPECT_EQ(map.sky_height({26, 2554, 0}), 1400);
  EXPECT_EQ(map.sky_height({24, 2554, 0}), TraceMap::unknown_sky);
  EXPECT_EQ(map.sky_height({1e30F, 1e30F, 0}), 1002);
  EXPECT_EQ(map.sky_height({0, 0, 0}), TraceMap::unknown_sky) << "the cell that holds the floor";
  EXPECT_EQ(map.floor(), -300);
  EXPECT_TRUE(map.covers({100, 100, 9999}));
  EXPECT_FALSE(map.covers({100, -1, 0}));
}

TEST(TraceMap, ALevelSkyCountsInWholeUnits) {
  std::string bytes = image(1000, 1000);
  set_sky(bytes, 0, 0, 5);
  EXPECT_EQ(TraceMap(bytes, "a.tga", top_left, bottom_right).sky_height(top_left), 1005);
}

TEST(TraceMap, RefusesWhatItCannotUse) {
  EXPECT_REFUSED(TraceMap(image(0, 1).substr(1), "a.tga", top_left, bottom_right), "a.tga: is cut short");
  EXPECT_REFUSED(TraceMap(image(0, 1), "a.tga", top_left, top_left), "span no area");
}

}  // namespace
}  // namespace gentity::test
