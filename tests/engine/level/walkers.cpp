// Entities that walk, touches between entities that are not players, maps built in code, and levels with no game.
#include <gmock/gmock.h>

#include "engine/core/definitions.hpp"
#include "engine/level/callbacks.hpp"
#include "gentity/gentity.hpp"
#include "support/scene.hpp"

namespace gentity {
namespace {

using testing::FloatNear;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

struct Tally {
  static constexpr std::string_view part_name = "tally";
  int reached = 0;
  int touches = 0;
  Entity blocker;

  void declare(Fields& fields) {
    fields.state("reached", reached);
    fields.state("touches", touches);
    fields.state("blocker", blocker);
  }
};

void critters(Registry& registry) {
  registry.add({.name = "critter",
                .parts = {part<Tally>},
                .spawn =
                    [](Level& level, Entity self) {
                      level.shared(self).box = {{-8, -8, 0}, {8, 8, 24}};
                      level.shared(self).contents = contents::body;
                      level.set_health(self, 100);
                      level.set(self, Trait::damageable);
                      walk(level, self, {});
                    },
                .reached = [](Level& level, Entity self) { ++level.get<Tally>(self).reached; },
                .blocked = [](Level& level, Entity self, Entity other) { level.get<Tally>(self).blocker = other; },
                .touch = [](Level& level, Entity self, Entity) { ++level.get<Tally>(self).touches; }});
  registry.add({.name = "dot"});
}

MapBuilder ground() { return MapBuilder().box({{-1000, -1000, -16}, {1000, 1000, 0}}); }

struct Yard {
  explicit Yard(const MapBuilder& map, bool sleep = true)
      : level(open_bare_level(map.build(), {.mods = {critters}, .sleep = sleep})),
        critter(level.spawn("critter", {0, 0, 1})) {
    level.run(500ms);
  }
  [[nodiscard]] Vec3 at() const { return level.shared(critter).origin; }
  Tally& tally() { return level.get<Tally>(critter); }

  Level level;
  Entity critter;
};

TEST(Walker, ClimbsAStepStopsAtItsGoalAndIsToldOnce) {
  Yard yard(ground().box({{50, -100, 0}, {400, 100, 18}}));
  walk_toward(yard.level, yard.critter, {200, 0, 0}, 100);
  yard.level.run(1950ms);
  EXPECT_EQ(yard.tally().reached, 0);
  yard.level.run(1s);
  EXPECT_THAT(yard.at().x, FloatNear(200, 0.5));
  EXPECT_THAT(yard.at().z, FloatNear(18, 0.25));
  EXPECT_EQ(yard.tally().reached, 1);
  EXPECT_EQ(yard.tally().blocker, Entity{});
}

TEST(Walker, IsBlockedByAWallAndSlidesAlongIt) {
  Yard yard(ground().box({{50, -900, 0}, {60, 900, 20}}));
  walk(yard.level, yard.critter, {100, 0, 0});
  yard.level.run(1s);
  EXPECT_THAT(yard.at().x, FloatNear(42, 0.25));
  EXPECT_EQ(yard.tally().blocker, world_entity);
  walk(yard.level, yard.critter, {100, 100, 0});
  yard.level.run(1s);
  EXPECT_THAT(yard.at().y, FloatNear(100, 1));
}

TEST(Walker, FallsByTheLevelsGravityAndLands) {
  Yard yard(ground());
  yard.level.apply(input::Set{"g_gravity", "400"});
  leap(yard.level, yard.critter, {0, 0, 200});
  yard.level.run(500ms);
  EXPECT_THAT(yard.at().z, FloatNear(50, 0.5));
  EXPECT_EQ(ground_of(yard.level, yard.critter), Entity{});
  yard.level.run(600ms);
  EXPECT_EQ(ground_of(yard.level, yard.critter), world_entity);
}

TEST(Walker, TouchesWhatItBumpsIntoAndIsTouchedBack) {
  Yard yard(ground());
  const Entity other = yard.level.spawn("critter", {40, 0, 1});
  walk(yard.level, yard.critter, {100, 0, 0});
  yard.level.run(1s);
  EXPECT_EQ(yard.tally().blocker, other);
  EXPECT_GT(yard.tally().touches, 0);
  EXPECT_EQ(yard.level.get<Tally>(other).touches, yard.tally().touches);
}

TEST(Walker, OpensDoorsAndTakesTeleportersAndJumpPads) {
  Yard yard(ground()
                .entity("func_door", {{"angle", "-1"}}, Bounds{{200, -50, 0}, {208, 50, 64}})
                .entity("trigger_teleport", {{"target", "exit"}}, Bounds{{300, -50, 0}, {310, 50, 64}})
                .entity("target_position", {{"targetname", "exit"}, {"origin", "0 500 0"}})
                .entity("trigger_push", {{"target", "apex"}}, Bounds{{100, 450, 0}, {120, 550, 8}})
                .entity("target_position", {{"targetname", "apex"}, {"origin", "200 500 300"}}));
  walk(yard.level, yard.critter, {100, 0, 0});
  yard.level.run(4700ms);
  EXPECT_EQ(yard.at().y, 500);
  EXPECT_GT(yard.at().z, 250);
  EXPECT_THAT(yard.level.diagnostics(), IsEmpty());
}

TEST(Walker, RidesALiftAlikeWithAndWithoutSleepAndFromASave) {
  const MapBuilder map = ground().entity("func_plat", {{"height", "100"}}, Bounds{{50, -60, 100}, {250, 60, 108}});
  Yard yard(map);
  Yard sleepless(map, false);
  Yard restored(map);
  for (Yard* each : {&yard, &sleepless}) {
    walk_toward(each->level, each->critter, {150, 0, 0}, 200);
    each->level.run(600ms);
  }
  restored.level.restore(yard.level.save());
  for (Yard* each : {&yard, &sleepless, &restored}) each->level.run(2s);
  EXPECT_THAT(yard.at().z, FloatNear(108, 0.5));
  EXPECT_EQ(sleepless.level.hash(), yard.level.hash());
  EXPECT_EQ(restored.level.hash(), yard.level.hash());
}

TEST(Walker, RefusesWhatCannotWalkAndNamesAWrongArgument) {
  Yard yard(ground());
  EXPECT_THAT([&] { walk(yard.level, world_entity, {}); }, ThrowsMessage<CallError>(HasSubstr("cannot walk")));
  EXPECT_THAT([&] { walk(yard.level, yard.critter, {NAN, 0, 0}); }, ThrowsMessage<CallError>(HasSubstr("'velocity'")));
  EXPECT_THAT([&] { walk_toward(yard.level, yard.critter, {}, 0); }, ThrowsMessage<CallError>(HasSubstr("'speed'")));
}

TEST(Walker, HasTheVelocityThatAnyEntityHas) {
  Yard yard(ground());
  walk(yard.level, yard.critter, {50, 0, 0});
  yard.level.run(200ms);
  EXPECT_EQ(velocity_of(yard.level, yard.critter), (Vec3{50, 0, 0}));
  set_velocity(yard.level, yard.critter, {0, 0, 400});
  yard.level.run(500ms);
  EXPECT_THAT(yard.at().z, FloatNear(100, 0.5));
}

TEST(Walker, IsBlockedByWhatItIsStuckIn) {
  Yard yard(ground());
  const Entity crate = yard.level.spawn("dot");
  yard.level.shared(crate).box = {{-30, -30, 0}, {30, 30, 60}};
  yard.level.shared(crate).contents = contents::body;
  yard.level.link(crate);
  walk(yard.level, yard.critter, {50, 0, 0});
  yard.level.run(200ms);
  EXPECT_EQ(yard.tally().blocker, crate);
}

TEST(Walker, MayHaveBeenAMoverButMayNotBeAttached) {
  Yard yard(ground());
  const Entity dot = yard.level.spawn("dot", {100, 0, 1});
  move_to(yard.level, dot, {200, 0, 1}, 1s);
  EXPECT_THROW(walk(yard.level, dot, {}), CallError);
  stop_mover(yard.level, dot);
  walk(yard.level, dot, {0, 100, 0});
  yard.level.run(1s);
  EXPECT_GT(yard.level.shared(dot).origin.y, 80);
  yard.level.attach(yard.critter, dot);
  EXPECT_THROW(walk(yard.level, yard.critter, {}), CallError);
}

TEST(Walker, IsCalledFromLua) {
  test::Scene scene(test::MapText().add("imp", {{"origin", "0 0 1"}}), {.lua_mods = {{.name = "imp.lua", .source = R"(
    mod.class("imp", {
      spawn = function(self) self:walk_toward({64, 0, 0}, 128) end,
      reached = function(self) self:leap({0, 0, 400}) end }) )"}}});
  scene.play(1s);
  EXPECT_THAT(scene.level.diagnostics(), IsEmpty());
  EXPECT_THAT(scene.level.shared(scene.first("imp")).origin.x, FloatNear(64, 0.5));
  EXPECT_GT(scene.level.shared(scene.first("imp")).origin.z, 50);
}

TEST(TouchTriggers, HurtsAnEntityThatDoesNotWalk) {
  Yard yard(ground().entity("trigger_hurt", {{"dmg", "7"}}, Bounds{{100, -50, 0}, {200, 50, 64}}));
  const Entity dot = yard.level.spawn("dot", {150, 0, 10});
  yard.level.set_health(dot, 10);
  yard.level.set(dot, Trait::damageable);
  touch_triggers(yard.level, dot);
  EXPECT_EQ(yard.level.health(dot), 3);
}

TEST(TouchTriggers, NoClassOfEitherGameTakesAWalkerForAPlayer) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    MapBuilder map = ground();
    const Level blank = open_level(map.build("blank", game));
    for (const std::string& name : definitions_of(blank).map_classnames()) {
      const bool is_brush =
          definitions_of(blank).class_at(definitions_of(blank).find_class(name)).shape == Shape::brush;
      map.entity(name, {{"origin", is_brush ? "0 0 0" : "0 0 30"}, {"target", "far"}},
                 is_brush ? std::optional(Bounds{{-20, -20, 100}, {20, 20, 140}}) : std::nullopt);
    }
    map.entity("info_notnull", {{"targetname", "far"}, {"origin", "500 500 500"}});
    Level level = open_level(map.build("all", game), {.mods = {critters}});
    level.run(1s);
    const std::size_t known = level.diagnostics().size();
    int touched = 0;
    for (const Entity entity : level.entities()) {
      if (!level.alive(entity)) continue;
      const Entity critter = level.spawn("critter", {900, 900, 1});
      touched += static_cast<int>(callback_id(record_of(level, entity), Callback::touch) != 0);
      EXPECT_NO_THROW(call(level, Callback::touch, entity, critter)) << level.classname(entity);
      level.free(critter);
    }
    EXPECT_GT(touched, 10);
    for (const Diagnostic& each : level.diagnostics().subspan(known))
      EXPECT_NE(each.rule, "dead-entity") << to_string(each);
  }
}

TEST(BareLevel, StartsAtSlotZeroAndHasNoClients) {
  Yard yard(ground());
  EXPECT_EQ(yard.critter.slot, 0U);
  EXPECT_EQ(yard.level.entity_count(), 1U);
  EXPECT_EQ(yard.level.player(0), Entity{});
  EXPECT_THAT([&] { yard.level.apply(input::Join{}); }, ThrowsMessage<InputError>(HasSubstr("no clients")));
  EXPECT_EQ(yard.level.spawn("weapon_machinegun"), Entity{});
  yard.level.think(yard.critter, 1s);
  EXPECT_EQ(yard.level.next_think(yard.critter), 1500ms);
  yard.level.free(yard.critter);
  EXPECT_EQ(yard.level.spawn("dot").slot, 0U);
}

TEST(BareLevel, HasMissilesAndBlasts) {
  Yard yard(ground());
  const Entity beside = yard.level.spawn("critter", {0, 40, 1});
  launch(yard.level, yard.level.spawn("dot", {200, 0, 12}), {.damage = 30, .splash_damage = 50, .splash_radius = 100},
         {.type = TrajectoryType::linear, .time = yard.level.now(), .base = {200, 0, 12}, .delta = {-1000, 0, 0}});
  yard.level.run(1s);
  EXPECT_EQ(yard.level.health(yard.critter), 70);
  EXPECT_EQ(yard.level.health(beside), 66);
}

TEST(MapBuilder, RefusesWhatAMapCannotHold) {
  EXPECT_THAT([] { MapBuilder().box({{0, 0, 0}, {8, 0, 8}}); },
              ThrowsMessage<InputError>(HasSubstr("its y is from 0 to 0")));
  EXPECT_THROW(MapBuilder().box({{0, 0, 0}, {8, 8, 8}}, "a b"), InputError);
  EXPECT_THROW(MapBuilder().entity("light", {{"message", "say \"hi\""}}), InputError);
}

}  // namespace
}  // namespace gentity
