#include "engine/content/bsp.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <random>

#include "engine/content/limits.hpp"
#include "engine/content/samples.hpp"

namespace gentity::test {
namespace {

using enum SampleBsp::Lump;

Geometry geometry_of(const SampleBsp& sample) { return read_bsp(sample.bytes(), "a.bsp").geometry; }

TEST(Bsp, ReadsBrushesPatchesAndModels) {
  const Geometry geometry = geometry_of(SampleBsp());
  ASSERT_EQ(broken_promise(geometry), "");
  ASSERT_EQ(geometry.brushes.size(), 2U);
  EXPECT_EQ(geometry.brushes[1].contents, contents::water);
  EXPECT_EQ(geometry.sides[5].plane, (Plane{{0, 0, 1}, 64}));
  EXPECT_EQ(geometry.sides[5].surface_flags, surface::slick);
  ASSERT_EQ(geometry.patches.size(), 1U);
  EXPECT_EQ(geometry.patches[0].points[2 * 5 + 3], (Vec3{3, 20, 70}));
  EXPECT_EQ(geometry.patches[0].contents, contents::water);
  EXPECT_EQ(geometry.models[0].patches.count, 1U);
  EXPECT_EQ(geometry.models[1].patches.count, 0U);
  EXPECT_EQ(geometry.models[1].brushes.first, 1U);
  EXPECT_EQ(geometry.models[1].bounds, cube);
}

TEST(Bsp, LeavesListOnlyTheSurfacesThatArePatches) {
  const BspTree tree = geometry_of(SampleBsp()).tree;
  EXPECT_EQ(tree.leaves[0].patches.count, 0U);
  EXPECT_EQ(tree.leaves[1].patches.count, 1U);
  EXPECT_EQ(tree.leaf_patches, std::vector<std::uint32_t>{0});
  EXPECT_EQ(tree.visibility, (std::vector<std::uint8_t>{1, 0, 0, 0, 3, 0, 0, 0}));
}

TEST(Bsp, MayHaveNoVisibility) {
  SampleBsp sample;
  sample.lumps[visibility].clear();
  EXPECT_TRUE(geometry_of(sample).tree.visibility.empty());
}

TEST(Bsp, TheVersionTellsTheGame) {
  EXPECT_EQ(game_of_bsp(SampleBsp("", 46).bytes(), "a.bsp"), GameKind::arena);
  EXPECT_EQ(game_of_bsp(SampleBsp("", 47).bytes(), "a.bsp"), GameKind::et);
}

TEST(Bsp, SaysWhatAForeignFileIs) {
  EXPECT_REFUSED(read_bsp("", "a.bsp"), "a.bsp: is empty");
  EXPECT_REFUSED(read_bsp("VBSP" + words({20}), "a.bsp"), "Source engine");
  EXPECT_REFUSED(read_bsp(words({30}), "a.bsp"), "Half-Life");
  EXPECT_REFUSED(read_bsp("hello", "a.bsp"), "does not begin with IBSP");
  EXPECT_REFUSED(geometry_of(SampleBsp("", 38)), "version 38 (Quake 2)");
  EXPECT_REFUSED(geometry_of(SampleBsp("", 48)), "version 48");
}

TEST(Bsp, EveryTruncationIsRefused) {
  const std::string whole = SampleBsp().bytes();
  for (std::size_t size = 4; size < whole.size(); ++size) {
    EXPECT_REFUSED(read_bsp(whole.substr(0, size), "a.bsp"), "a.bsp: is cut short");
  }
}

TEST(Bsp, NamesTheDamagedRecord) {
  const auto error = [](SampleBsp::Lump lump, std::size_t word, auto value) {
    return error_of([&] { geometry_of(SampleBsp().set(lump, word, value)); });
  };
  EXPECT_MENTIONS(error(sides, 2, 6), "brush side 1 refers to plane 6, but there are 6");
  EXPECT_MENTIONS(error(brushes, 2, -1), "brush 0 refers to shader -1");
  EXPECT_MENTIONS(error(brushes, 1, 5), "brush 0 has 5 sides");
  EXPECT_MENTIONS(error(brushes, 0, 1), "brush 0 does not begin with its six axial sides");
  EXPECT_MENTIONS(error(planes, 3, std::numeric_limits<float>::quiet_NaN()), "plane 0 holds the impossible number");
  EXPECT_MENTIONS(error(planes, 0, 0.F), "plane 0 has a normal");
  EXPECT_MENTIONS(error(vertices, 0, 1e30F), "vertex 0 holds the impossible number");
  EXPECT_MENTIONS(error(surfaces, 26 + 24, 4), "surface 1 is a patch of 4 by 3");
  EXPECT_MENTIONS(error(surfaces, 26 + 24, 0x7FFFFFFF), "surface 1 is a patch of");
  EXPECT_MENTIONS(error(models, 9, 3), "model 0 refers to 3 records");
  EXPECT_MENTIONS(error(nodes, 1, -4), "node 0 refers to leaf 3");
  EXPECT_MENTIONS(error(nodes, 10, 0), "not a tree");
  EXPECT_MENTIONS(error(nodes, 1, 1), "not a tree");
  EXPECT_MENTIONS(error(leaves, 0, 2), "leaf 0 is in cluster 2");
  EXPECT_MENTIONS(error(leaves, 1, 1 << 30), "leaf 0 is in area");
  EXPECT_MENTIONS(error(visibility, 0, 3), "visibility");
  EXPECT_REFUSED(geometry_of(SampleBsp().set(nodes, 2, -1).set(nodes, 10, 1)), "node 1 hangs from a cycle");
}

TEST(Bsp, LimitsTheDepthOfTheTree) {
  const auto chain = [](int depth) {
    SampleBsp sample;
    sample.lumps[nodes].clear();
    for (int i = 1; i <= depth; ++i) sample.lumps[nodes] += words({0, -1, i < depth ? i : -1, 0, 0, 0, 0, 0, 0});
    return geometry_of(sample).tree.nodes.size();
  };
  EXPECT_EQ(chain(limits::tree_depth), std::size_t{limits::tree_depth});
  EXPECT_REFUSED(chain(limits::tree_depth + 1), "deep");
}

TEST(Bsp, ASmallFileCannotAskForMuchWorkBySharingRecords) {
  SampleBsp sample;
  for (int i = 0; i < 100; ++i) sample.lumps[brushes] += words({0, 12, 0});
  EXPECT_REFUSED(geometry_of(sample), "reuses brush side records");
}

TEST(Bsp, WhateverIsAcceptedAfterDamageKeepsThePromises) {
  const std::string whole = SampleBsp().bytes();
  constexpr std::array nasty{0, 1, 2, 3, 7, -1, -2, -5, 1000, 0x7FFFFFFF, -0x7FFFFFFF - 1, 0x7F800000, 0x7FC00000};
  std::mt19937 random(1);
  int accepted = 0;
  int refused = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string bytes = whole;
    for (int hit = 0; hit < 3; ++hit) {
      const std::size_t word = random() % (whole.size() / 4);
      bytes.replace(word * 4, 4, words({nasty[random() % nasty.size()]}));
    }
    try {
      ASSERT_EQ(broken_promise(read_bsp(bytes, "a.bsp").geometry), "") << "round " << round;
      ++accepted;
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_GT(accepted, 500);
  EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace gentity::test
