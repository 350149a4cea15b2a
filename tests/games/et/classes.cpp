// The map classes, each put in place of an entity of the built-in level.
#include "engine/core/definitions.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/make_level.hpp"
#include "engine/level/movers/mover.hpp"
#include "scene.hpp"

namespace gentity::et {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Keys = decltype(EntityEdit::keys);

// The built-in level's brush entities, by their place in the map.
constexpr int door_index = 1;
constexpr int trigger_index = 2;
constexpr int window_index = 3;

constexpr Vec3 far_away{-900, 400, 25};
constexpr Vec3 at_the_door{768, 190, 25};

Map demo_with(const std::vector<EntityEdit>& edits) { return demo_map().edited(edits); }

EntityEdit added(Keys keys) { return {.keys = std::move(keys)}; }

/// The slot follows from the place in the map: the players and eight bodies come first.
Entity map_entity(const Scene& scene, int index) { return entity_at(scene.level, max_clients + 7 + index); }

MoverState door_state(const Scene& scene) { return scene.level.get<Mover>(map_entity(scene, door_index)).state; }

TEST(Loading, KeepsTheOriginalsFramesAndSlots) {
  const Map map =
      demo_with({added({{"classname", "info_null"}, {"targetname", "aim"}}),
                 added({{"classname", "info_notnull"}, {"notteam", "1"}}), added({{"classname", "func_drawbridge"}})});
  Level level = make_level(map, make_rules(map), {});
  EXPECT_EQ(level.classname(level.entities().at(7)), "bodyque");
  const Entity timer = level.entities().back();
  EXPECT_EQ(timer.slot, level.named("aim").at(0).slot + 1);
  EXPECT_THAT(level.unknown_classes(), ElementsAre(testing::Pair("func_drawbridge", 1)));

  for (const Time expected : {0ms, 100ms, 200ms, 300ms, 400ms, 500ms, 600ms, 750ms, 800ms}) {
    level.frame();
    EXPECT_EQ(level.now(), expected);
    EXPECT_EQ(level.named("aim").empty(), expected >= 200ms);
  }
  level.run(1200ms);
  EXPECT_FALSE(level.alive(timer));
}

TEST(Door, OpensForItsTriggerFiresTwiceAndCloses) {
  Scene scene(
      demo_with({{door_index, {{"target", "bell"}}}, added({{"classname", "target_alarm"}, {"targetname", "bell"}})}));
  const Entity door = map_entity(scene, door_index);
  scene.join(0, allies, far_away);
  scene.step_to(0, at_the_door);
  scene.level.run(1s);
  EXPECT_EQ(scene.level.shared(door).origin, (Vec3{122, 0, 0}));
  EXPECT_THAT(scene.times("use", scene.level.named("bell").at(0), 1s), ElementsAre(0, 700));
  scene.level.run(4s);
  EXPECT_EQ(door_state(scene), MoverState::at_start);
}

TEST(Door, ThatIsTargetedIsLockedUntilALockSaysOtherwise) {
  Scene scene(demo_with({{door_index, {{"key", std::nullopt}}},
                         added({{"classname", "target_lock"}, {"target", "hut_door"}, {"key", "0"}})}));
  scene.join(0, allies, far_away);
  scene.step_to(0, at_the_door);
  scene.level.run(1s);
  EXPECT_EQ(door_state(scene), MoverState::at_start);

  scene.level.use(scene.all("target_lock").at(0), {}, {});
  scene.step_to(0, at_the_door);
  EXPECT_EQ(door_state(scene), MoverState::going);
}

TEST(Door, AdmitsOnlyItsTeams) {
  for (const Team team : {axis, allies}) {
    Scene scene(demo_with({{door_index, {{"allowteams", "Axis,cvops"}}}}));
    scene.join(0, team, far_away);
    scene.step_to(0, at_the_door);
    EXPECT_EQ(door_state(scene), team == axis ? MoverState::going : MoverState::at_start);
  }
}

TEST(Door, HasATriggerOfItsOwnOnlyIfAsked) {
  for (const bool asked : {true, false}) {
    Scene scene(demo_with({{door_index, {{"targetname", std::nullopt}, {"spawnflags", asked ? "8" : "0"}}}}));
    scene.join(0, allies, far_away);
    scene.step_to(0, at_the_door);
    EXPECT_EQ(door_state(scene), asked ? MoverState::going : MoverState::at_start);
  }
}

TEST(Door, ThatTogglesWaitsForAUseAndClosesAtItsOwnSpeed) {
  Scene scene(demo_with({{door_index, {{"spawnflags", "2"}, {"closespeed", "61"}}}}));
  const Entity door = map_entity(scene, door_index);
  scene.level.use(door, {}, {});
  scene.level.run(10s);
  scene.level.use(door, {}, {});
  scene.level.run(3s);
  EXPECT_THAT(scene.times("reached", door, 1s), ElementsAre(700, 12'050));
}

TEST(RotatingDoor, SwingsAwayFromTheActivator) {
  for (const float side : {1.0F, -1.0F}) {
    // Its brush lies to the north-east of its hinge, which is the map's origin.
    Scene scene(demo_with({{door_index, {{"classname", "func_door_rotating"}, {"speed", "500"}, {"degrees", "10"}}}}));
    const Entity door = map_entity(scene, door_index);
    const Entity player = scene.join(0, allies, {100, -600 * side, 25});
    scene.level.fire_targets(map_entity(scene, trigger_index), player);
    scene.level.run(300ms);
    EXPECT_EQ(scene.level.shared(door).angles, (Vec3{0, 5 * side, 0}));
    scene.level.run(5s);
    EXPECT_THAT(scene.times("reached", door, 1s), ElementsAre(550, 4050));
    EXPECT_EQ(scene.level.shared(door).angles, Vec3{});
  }
}

TEST(Trigger, FiltersByTeamAndClassAndThenWaits) {
  Scene scene(demo_with({{trigger_index, {{"spawnflags", "130"}}}}));
  scene.join(0, axis, far_away, "engineer");
  scene.join(1, allies, far_away, "medic");
  scene.join(2, allies, far_away, "engineer");
  const Entity trigger = map_entity(scene, trigger_index);
  for (const int client : {0, 1, 2}) {
    scene.step_to(client, at_the_door);
    EXPECT_EQ(scene.level.next_think(trigger), client == 2 ? 2s : 0s);
  }
}

TEST(Trigger, OnceFiresAndGoes) {
  Scene scene(demo_with({{trigger_index, {{"classname", "trigger_once"}}}}));
  scene.join(0, allies, far_away);
  scene.step_to(0, at_the_door);
  scene.level.run(100ms);
  EXPECT_EQ(door_state(scene), MoverState::going);
  EXPECT_THAT(scene.all("trigger_once"), IsEmpty());
}

TEST(Trigger, HurtsTenTimesASecondOrOnce) {
  for (const bool once : {false, true}) {
    Scene scene(demo_with({{trigger_index, {{"classname", "trigger_hurt"}, {"spawnflags", once ? "32" : "0"}}}}));
    const Entity player = scene.join(0, allies, far_away);
    for (int frame = 0; frame < 20; ++frame) {
      scene.step_to(0, at_the_door);
      scene.level.frame();
    }
    EXPECT_EQ(scene.level.health(player), once ? 95 : 50);
  }
}

TEST(Trigger, TeleportsWithoutAPush) {
  Scene scene(demo_with({{trigger_index, {{"classname", "trigger_teleport"}, {"target", "exit"}}},
                         added({{"classname", "info_notnull"}, {"targetname", "exit"}, {"origin", "-200 0 40"}})}));
  const Entity player = scene.join(0, allies, far_away);
  scene.step_to(0, at_the_door);
  EXPECT_EQ(scene.level.shared(player).origin, (Vec3{-200, 0, 41}));
  EXPECT_EQ(scene.level.player_state(player)->velocity, Vec3{});
}

TEST(Explosive, NeedsATeamsWeaponOfItsClassAndThenExplodes) {
  Scene scene(demo_with({{window_index, {{"constructible_weaponclass", "1"}, {"dmg", "100"}}}}));
  const Entity window = map_entity(scene, window_index);
  const Entity player = scene.join(0, allies, {446, 512, 88});
  scene.level.damage(window, {.amount = 50, .means = Means::map_explosion});
  scene.level.damage(window, {.amount = 50, .inflictor = player, .means = Means::smoke_canister});
  EXPECT_EQ(scene.level.health(window), 10);

  // From its middle the blast starts inside its own brush, and leaves it.
  scene.level.damage(window, {.amount = 50, .inflictor = player, .means = Means::hand_grenade});
  EXPECT_EQ(scene.level.health(player), 100 - 47);
  scene.level.run(1s);
  EXPECT_THAT(scene.times("free", window, 1s), ElementsAre(100));
}

TEST(ScriptMover, IsHurtOnlyByEnemyExplosivesAndCanBeRepaired) {
  Scene scene(
      demo_with({{window_index, {{"classname", "script_mover"}, {"scriptname", "tank"}, {"spawnflags", "46"}}}}));
  const Entity tank = map_entity(scene, window_index);
  const Entity owner = scene.join(0, allies, far_away);
  const Entity enemy = scene.join(1, axis, at_the_door);
  EXPECT_EQ(scene.level.shared(tank).contents, contents::solid);
  scene.level.damage(tank, {.amount = 15, .inflictor = owner, .means = Means::hand_grenade});
  scene.level.damage(tank, {.amount = 15, .inflictor = enemy});
  scene.level.damage(tank, {.amount = 15, .inflictor = enemy, .means = Means::hand_grenade});
  EXPECT_EQ(scene.level.health(tank), -5);
  scene.level.use(tank, {}, {});
  EXPECT_EQ(scene.level.health(tank), 10);
}

TEST(Fixtures, ComeGoAndTurnWhenUsed) {
  Scene scene(
      demo_with({{door_index, {{"classname", "func_rotating"}}}, {window_index, {{"classname", "func_static"}}}}));
  const Entity rotor = map_entity(scene, door_index);
  const Entity wall = map_entity(scene, window_index);
  EXPECT_EQ(scene.level.shared(rotor).angles, Vec3{});
  scene.level.use(rotor, {}, {});
  scene.level.use(wall, {}, {});
  scene.level.frame();
  EXPECT_FLOAT_EQ(scene.level.shared(rotor).angles.y, 210);
  EXPECT_FALSE(scene.level.shared(wall).link.linked);
}

TEST(Targets, ATimerTicksSteadilyUntilACounterKillsIt) {
  Scene scene(demo_with(
      {added({{"classname", "func_timer"}, {"spawnflags", "1"}, {"targetname", "clock"}, {"target", "count"}}),
       added({{"classname", "target_counter"}, {"count", "3"}, {"targetname", "count"}, {"target", "later"}}),
       added({{"classname", "target_delay"}, {"wait", "0.5"}, {"targetname", "later"}, {"target", "stop"}}),
       added({{"classname", "target_kill"}, {"targetname", "stop"}, {"target", "clock"}})}));
  scene.level.run(5s);
  EXPECT_THAT(scene.times("use", scene.level.named("count").at(0), 0s), ElementsAre(100, 1100, 2100));
  EXPECT_THAT(scene.all("func_timer"), IsEmpty());
}

TEST(EveryClass, CanBeUsedWithNoPlayerBehindIt) {
  const std::vector<std::string> classnames = definitions_of(Scene().level).map_classnames();
  for (const std::string& classname : classnames) {
    SCOPED_TRACE(classname);
    Scene scene(demo_with({{window_index,
                            {{"classname", classname},
                             {"targetname", "it"},
                             {"target", "hut_door"},
                             {"scriptname", "it"},
                             {"noise", "it"}}}}));
    const Entity departed = scene.join(0, allies, far_away);
    scene.level.apply(input::Leave{});
    for (const Entity activator : {Entity{}, world_entity, map_entity(scene, door_index), departed}) {
      for (const Entity entity : scene.level.named("it")) scene.level.use(entity, activator, activator);
      scene.level.run(500ms);
    }
    for (const Diagnostic& diagnostic : scene.level.diagnostics()) EXPECT_NE(diagnostic.rule, "dead-entity");
  }
}

}  // namespace
}  // namespace gentity::et
