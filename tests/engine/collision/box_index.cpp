// Boxes that keep moving, in an index with more of them than its sieve holds.
#include "engine/collision/box_index.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace gentity::test {
namespace {

struct Drifter {
  Bounds box;
  Vec3 step;
  BoxTags tags = 0;  ///< 0 while it is not in the index.
};

std::vector<std::uint32_t> searched_ids(const BoxIndex& index, const Bounds& region, BoxTags wanted) {
  std::vector<std::uint32_t> ids;
  const auto meets = [&](const Bounds& box) { return overlap(region, box); };
  index.search(region, meets, wanted, BoxIndex::no_id, [&](std::uint32_t id) {
    ids.push_back(id);
    return wanted;
  });
  std::ranges::sort(ids);
  return ids;
}

TEST(BoxIndex, FindsDriftingBoxesWhereAScanDoes) {
  std::mt19937 dice(1);
  const auto number = [&](unsigned reach) {
    return static_cast<float>(dice() % (8 * reach + 1)) / 4 - static_cast<float>(reach);
  };
  const auto point = [&](unsigned reach) { return Vec3{number(reach), number(reach), number(reach)}; };
  const auto box_around = [&](Vec3 middle, unsigned size) { return Bounds{middle, middle + abs(point(size))}; };

  BoxIndex index(grown({}, 512));
  std::vector<Drifter> drifters(700);
  std::size_t found = 0;
  for (int frame = 0; frame < 200; ++frame) {
    // The lowest ids come last, and so find the sieve full.
    for (auto id = static_cast<std::uint32_t>(drifters.size()); id-- > 0;) {
      Drifter& each = drifters[id];
      const auto roll = dice() % 100;
      if (each.tags == 0 || roll == 0) each.box = box_around(point(512), 64);
      if (each.tags == 0 || roll == 1) each.tags = 1 + dice() % 3;
      if (frame == 0 || roll < 5) each.step = point(dice() % 4 == 0 ? 60 : 3);
      if (roll == 5) each.box = box_around(each.box.mins, 400);
      if (roll == 6) each.tags = 0;
      each.box = each.box + each.step;
      each.tags != 0 ? index.put(id, each.box, each.tags) : index.remove(id);
    }
    for (int search = 0; search < 20; ++search) {
      const Bounds region = box_around(point(512), 200);
      const BoxTags wanted = 1 + dice() % 3;
      std::vector<std::uint32_t> expected;
      for (std::uint32_t id = 0; id < drifters.size(); ++id) {
        if ((drifters[id].tags & wanted) != 0 && overlap(region, drifters[id].box)) expected.push_back(id);
      }
      ASSERT_EQ(searched_ids(index, region, wanted), expected) << "frame " << frame;
      found += expected.size();
    }
  }
  EXPECT_GT(found, 2000U);
}

}  // namespace
}  // namespace gentity::test
