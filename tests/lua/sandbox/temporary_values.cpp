#include "lua/sandbox/temporary_values.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace gentity::test {
namespace {

TEST(TemporaryValues, NumberVectorsAsAListWould) {
  std::mt19937 dice(1);
  lua::TemporaryValues values;
  std::vector<Vec3> listed;
  const auto add_some = [&](std::size_t count) {
    for (; count > 0; --count) {
      const Vec3 vector{static_cast<float>(dice() % 30), static_cast<float>(dice() % 30), 0};
      const auto index = static_cast<std::size_t>(std::ranges::find(listed, vector) - listed.begin());
      if (index == listed.size()) listed.push_back(vector);
      ASSERT_EQ(values.add(vector), index);
    }
  };
  add_some(60);
  values.keep();
  const std::size_t kept = listed.size();
  for (int call = 0; call < 300; ++call) {
    add_some(dice() % (call % 10 == 0 ? 1000 : 60));
    values.clear();
    listed.resize(kept);
  }
}

}  // namespace
}  // namespace gentity::test
