#include "engine/core/pool.hpp"

#include <gtest/gtest.h>

namespace gentity {
namespace {

void fill_to_the_original_limit(EntityPool& pool) {
  while (pool.high_water_mark() < world_entity.slot) pool.allocate(0ms);
}

TEST(EntityPool, ReusesTheLowestSlotAtOnceWhileALevelLoads) {
  EntityPool pool(0ms, false);
  for (std::uint32_t slot = 64; slot < 68; ++slot) EXPECT_EQ(pool.allocate(0ms).slot, slot);
  pool.release(66, 2000ms);
  pool.release(65, 2000ms);
  EXPECT_EQ(pool.allocate(2000ms).slot, 65U);
  EXPECT_EQ(pool.allocate(2000ms).slot, 66U);
}

TEST(EntityPool, LaterAFreedSlotCoolsForASecond) {
  EntityPool pool(0ms, false);
  pool.release(pool.allocate(0ms).slot, 2050ms);
  EXPECT_EQ(pool.allocate(3049ms).slot, 65U);
  EXPECT_EQ(pool.allocate(3050ms).slot, 64U);
}

TEST(EntityPool, GoesOnFrom1024WhereTheOriginalWouldAbort) {
  EntityPool pool(0ms, false);
  fill_to_the_original_limit(pool);
  pool.release(100, 5000ms);
  EXPECT_EQ(pool.allocate(5000ms).slot, 1024U);
  EXPECT_EQ(pool.allocate(5000ms).slot, 1025U);
  pool.release(1024, 5000ms);
  EXPECT_EQ(pool.allocate(5000ms).slot, 1024U);
  EXPECT_EQ(pool.allocate(6000ms).slot, 100U);
}

TEST(EntityPool, EnemyTerritoryTakesCoolingSlotsFirst) {
  EntityPool pool(0ms, true);
  fill_to_the_original_limit(pool);
  pool.release(200, 5000ms);
  pool.release(100, 5000ms);
  EXPECT_EQ(pool.allocate(5000ms).slot, 100U);
  EXPECT_EQ(pool.allocate(5000ms).slot, 200U);
  EXPECT_EQ(pool.allocate(5000ms).slot, 1024U);
}

TEST(EntityPool, FindsOnlyLiveHandles) {
  EntityPool pool(0ms, false);
  const Entity entity = pool.allocate(0ms);
  EXPECT_EQ(pool.find(entity), &pool[entity.slot]);
  EXPECT_EQ(pool.find({}), nullptr);
  EXPECT_EQ(pool.find({5'000'000, 1}), nullptr);
  pool.release(entity.slot, 0ms);
  EXPECT_EQ(pool.find(entity), nullptr);
  EXPECT_EQ(pool.find({entity.slot, entity.generation + 1}), nullptr);
}

TEST(EntityPool, RetiresASlotBeforeItsGenerationWraps) {
  EntityPool pool(0ms, false);
  const std::uint32_t slot = pool.allocate(0ms).slot;
  pool[slot].generation = 0xFFFFFFFD;
  pool.release(slot, 0ms);
  EXPECT_NE(pool.allocate(0ms).slot, slot);
}

TEST(EntityPool, RecordsStayPutAsItGrows) {
  EntityPool pool(0ms, false);
  const Entity first = pool.allocate(0ms);
  const Record* address = pool.find(first);
  for (int i = 0; i < 10'000; ++i) pool.allocate(0ms);
  EXPECT_EQ(pool.find(first), address);
}

}  // namespace
}  // namespace gentity
