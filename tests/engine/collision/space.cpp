#include "engine/collision/space.hpp"

#include <gtest/gtest.h>

#include <deque>
#include <limits>

#include "shapes.hpp"

namespace gentity::test {
namespace {

constexpr Bounds cube = grown({}, 16);
constexpr int wedge_model = 1;
constexpr int pool_model = 2;
constexpr Sweep shot{{-128, 0, 64}, {128, 0, 64}, {}, mask::shot};

Shapes yard() {
  Shapes shapes;
  shapes.brush(floor_slab);
  shapes.model(cube).brush(cube, contents::solid, 0, {{normalized({1, 0, 1}), 0}});
  return shapes.model(cube).brush(cube, contents::water);
}

class SpaceTest : public testing::Test {
 protected:
  Entity add(const SharedState& state, Roles roles = 0) {
    const Entity entity{static_cast<std::uint32_t>(states.size()), 1};
    space.link(entity, states.emplace_back(state), roles);
    return entity;
  }

  Entity add_box(Vec3 origin, Contents made_of = contents::body) {
    return add({.origin = origin, .box = cube, .contents = made_of});
  }

  Entity add_model(int model, Vec3 origin, Contents made_of = mask::all) {
    return add({.origin = origin, .box = world.model_bounds(model), .contents = made_of, .brush_model = model});
  }

  std::vector<Entity> query(const Bounds& box, QueryFilter wanted) {
    std::vector<Entity> found{world_entity};
    space.query(box, wanted, found);
    return found;
  }

  SharedState& state(Entity entity) { return states[entity.slot]; }

  CollisionWorld world = yard().world();
  CollisionSpace space{world};
  std::deque<SharedState> states;
};

TEST_F(SpaceTest, LinkingGrowsTheBoundsAndTurnsOnlyBrushModels) {
  const Bounds box{{-2, -3, -6}, {1, 1, 1}};
  const Entity plain = add({.origin = {10, 0, 0}, .angles = {0, 45, 0}, .box = box});
  const Entity turned = add({.angles = {0, 45, 0}, .box = box, .brush_model = wedge_model});
  EXPECT_EQ(state(plain).link.bounds, (Bounds{{7, -4, -7}, {12, 2, 2}}));
  EXPECT_EQ(state(turned).link.bounds, grown({}, 8));
  EXPECT_GT(state(turned).link.order, state(plain).link.order);
  EXPECT_TRUE(state(plain).link.linked);
}

TEST_F(SpaceTest, ATraceStopsAtTheNearestLinkedEntity) {
  const Entity far = add_box({64, 0, 64});
  const Entity near = add_box({0, 0, 64});
  const Trace trace = space.trace(shot);
  EXPECT_EQ(trace.entity, near);
  EXPECT_EQ(trace.end.x, -16.125F);
  EXPECT_EQ(trace.plane, (Plane{{-1, 0, 0}, 16}));
  space.unlink(near, state(near));
  EXPECT_EQ(space.trace(shot).entity, far);
}

TEST_F(SpaceTest, PassesTheEntityWhatItOwnsAndItsSiblingsButNotItsOwner) {
  const Entity owner = add_box({90, 0, 64});
  const Entity self = add_box({-90, 0, 64});
  const Entity child = add_box({-40, 0, 64});
  const Entity sibling = add_box({10, 0, 64});
  state(self).owner = state(sibling).owner = owner;
  state(child).owner = self;
  EXPECT_EQ(space.trace(shot).entity, self);
  EXPECT_EQ(space.trace(shot, {self}).entity, sibling);
  EXPECT_EQ(space.trace(shot, {self, owner}).entity, owner);
  EXPECT_EQ(space.trace(shot, {{self.slot, self.generation + 1}}).entity, self) << "a handle to another occupant";
}

TEST_F(SpaceTest, TheWorldWinsTiesAndThenTheLatestLink) {
  add_box({200, 0, -16});
  EXPECT_EQ(space.trace({{200, 0, 64}, {200, 0, -64}, {}, mask::shot}).entity, world_entity);
  const Entity first = add_box({0, 0, 64});
  const Entity second = add_box({0, 0, 64});
  EXPECT_EQ(space.trace(shot).entity, second);
  space.link(first, state(first), 0);
  EXPECT_EQ(space.trace(shot).entity, first);
}

TEST_F(SpaceTest, EveryBoxIsMadeOfBody) {
  const Entity box = add_box({0, 0, 64}, contents::corpse | contents::solid);
  EXPECT_EQ(space.trace(shot).contents, contents::body);
  EXPECT_EQ(space.trace({shot.start, shot.end, {}, mask::solid}).fraction, 1);

  const CollisionWorld et_world = yard().world(GameKind::et);
  CollisionSpace et_space(et_world);
  et_space.reindex(box, state(box));
  EXPECT_EQ(et_space.trace({shot.start, shot.end, {}, mask::solid}).contents, contents::corpse | contents::solid);
}

TEST_F(SpaceTest, LeavingAnEntityIsStartSolidWithoutNamingIt) {
  const Entity around = add_box(shot.start);
  const Trace leaving = space.trace(shot);
  EXPECT_TRUE(leaving.start_solid);
  EXPECT_FALSE(leaving.entity);
  const Trace still = space.trace({shot.start, shot.start, {}, mask::shot});
  EXPECT_TRUE(still.all_solid);
  EXPECT_EQ(still.entity, around);
}

TEST_F(SpaceTest, ExactTestsReadTheStateLive) {
  const Entity box = add_box({0, 0, 64});
  state(box).origin.x = 8;
  EXPECT_EQ(space.trace(shot).end.x, -8.125F);
  state(box).contents = 0;
  EXPECT_EQ(space.trace(shot).fraction, 1);
}

TEST_F(SpaceTest, ABrushEntitysOwnContentsAndItsBrushesMustBothMatch) {
  add_model(wedge_model, {-64, 0, 64}, contents::trigger);
  add_model(pool_model, {0, 0, 64});
  const Entity door = add_model(wedge_model, {64, 0, 64});
  EXPECT_EQ(space.trace(shot).entity, door);
}

TEST_F(SpaceTest, PointContentsIgnoreTheEntitysOwn) {
  const Vec3 point{-4, 0, 60};
  const Entity item = add_box({0, 0, 64}, contents::trigger);
  EXPECT_EQ(space.point_contents(point), contents::body);
  EXPECT_EQ(space.point_contents(point, item), 0);
  add_model(wedge_model, {0, 0, 64}, contents::trigger);
  add_model(pool_model, {0, 0, 64});
  EXPECT_EQ(space.point_contents(point), contents::body | contents::solid | contents::water);
  EXPECT_EQ(space.point_contents(point, {}, mask::liquid), contents::water);
  EXPECT_EQ(space.point_contents({16.5F, 0, 64}), 0);
}

TEST_F(SpaceTest, ContactIsExactAgainstBrushes) {
  const SharedState& trigger = state(add_model(wedge_model, {}, contents::trigger));
  EXPECT_TRUE(space.in_contact({{-20, 0, 0}, {-16, 1, 1}}, trigger));
  EXPECT_FALSE(space.in_contact({{4, 0, 4}, {12, 1, 12}}, trigger));
  const SharedState& item = state(add_box({}, contents::trigger));
  EXPECT_TRUE(space.in_contact({{4, 0, 4}, {12, 1, 12}}, item));
  EXPECT_FALSE(space.in_contact({{16.1F, 0, 0}, {20, 1, 1}}, item));
}

TEST_F(SpaceTest, QueriesGoByLinkedContentsAndRoles) {
  const Entity trigger = add_box({}, contents::trigger);
  const Entity target = add({.box = cube}, role::hurtable);
  const Entity missile = add({.box = cube});
  EXPECT_EQ(query(cube, {contents::trigger}), std::vector{trigger});
  EXPECT_EQ(query(cube, {mask::all, role::hurtable}), (std::vector{target, trigger}));
  EXPECT_FALSE(space.any(cube, {.roles = role::pushable}));

  state(missile).link.roles = role::pushable;
  space.reindex(missile, state(missile));
  EXPECT_TRUE(space.any(cube, {.roles = role::pushable}));
  space.link(missile, state(missile), 0);
  EXPECT_FALSE(space.any(cube, {.roles = role::pushable}));
}

TEST_F(SpaceTest, AnEntityAtNoRealPlaceHarmsNoOther) {
  using Limits = std::numeric_limits<float>;
  for (int round = 0; round < 200; ++round) {
    for (const float bad : {Limits::quiet_NaN(), Limits::infinity(), Limits::lowest()}) add_box({bad, 0, 64});
  }
  add({.origin = {0, 0, 64},
       .angles = {Limits::quiet_NaN(), 0, 0},
       .box = cube,
       .contents = mask::all,
       .brush_model = 1});
  const Entity box = add_box({64, 0, 64});
  EXPECT_EQ(space.trace(shot).entity, box);
  EXPECT_TRUE(space.trace({shot.start, {Limits::infinity(), 0, 0}}).all_solid);
  EXPECT_FALSE(space.any(grown(cube, Limits::quiet_NaN()), {mask::all}));
}

// Work that grew with the square of the crowd would take many minutes here.
TEST_F(SpaceTest, AHundredThousandTriggersInOnePlaceCostTracesNothing) {
  constexpr std::size_t crowd = 100'000;
  const Entity wall = add_box({64, 0, 64});
  std::size_t right = 0;
  for (std::size_t i = 0; i < crowd; ++i) {
    add_box({0, 0, 64}, contents::trigger);
    right += space.trace(shot).entity == wall && space.point_contents({0, 0, 64}) == contents::body &&
             space.any(cube + Vec3{0, 0, 64}, {contents::trigger}) &&
             !space.any(grown({}, 99), {.roles = role::hurtable});
  }
  EXPECT_EQ(right, crowd);
  EXPECT_EQ(query(grown({}, 99), {contents::trigger}).size(), crowd);
  for (std::uint32_t slot = 1; slot <= crowd; ++slot) space.unlink({slot, 1}, states[slot]);
  EXPECT_EQ(query(grown({}, 99), {mask::all}), std::vector{wall});
}

}  // namespace
}  // namespace gentity::test
