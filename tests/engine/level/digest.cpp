// Copies of a level, and the digest that leaves time out.
#include <gtest/gtest.h>

#include "support/scene.hpp"

namespace gentity::test {
namespace {

MapText map_with_a_door() {
  MapText source;
  source.add("func_door", {{"targetname", "door"}, {"angle", "-1"}, {"wait", "5"}}, Bounds{{0, 0, 0}, {16, 96, 128}});
  source.add("func_timer", {{"target", "gun"}, {"random", "0.5"}, {"spawnflags", "1"}});
  source.add("shooter_grenade", {{"targetname", "gun"}, {"origin", "2000 2000 200"}, {"random", "40"}});
  return source;
}

TEST(Clone, PlaysOnAsItsOriginalDoesAndSharesNothingWithIt) {
  Scene scene(map_with_a_door());
  scene.play(3s);
  Level copy = scene.level.clone();
  const std::uint64_t before = scene.level.hash();
  const std::size_t events = scene.log.size();
  EXPECT_EQ(copy.hash(), before);
  copy.run(5s);
  EXPECT_EQ(scene.level.hash(), before);
  EXPECT_EQ(scene.log.size(), events);
  scene.play(5s);
  EXPECT_EQ(copy.hash(), scene.level.hash());
}

TEST(Digest, FollowsADoorButNotTheClockPlayersOrMissiles) {
  Scene scene(map_with_a_door());
  scene.play(1s);
  const std::uint64_t closed = scene.level.digest();
  scene.place(0, {-1000, -1000, 0});
  scene.play(7s);
  EXPECT_EQ(scene.level.digest(), closed);
  scene.level.apply(input::Use{scene.named("door")});
  scene.play(2s);
  EXPECT_NE(scene.level.digest(), closed);
  scene.play(10s);
  EXPECT_EQ(scene.level.digest(), closed);
  scene.level.apply(input::Remove{scene.named("door")});
  EXPECT_NE(scene.level.digest(), closed);
}

}  // namespace
}  // namespace gentity::test
