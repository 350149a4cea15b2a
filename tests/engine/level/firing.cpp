// Wiring: loops, long chains, delays, and activators that are not players.
#include <gmock/gmock.h>

#include "engine/core/definitions.hpp"
#include "engine/level/level_access.hpp"
#include "support/scene.hpp"

namespace gentity::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

MapText& relay(MapText& source, const std::string& name, const std::string& target) {
  return source.add("target_relay", {{"targetname", name}, {"target", target}});
}

/// Relays "0" to "length - 1", each targeting the next, `width` of each name.
MapText chain(int length, int width, const std::string& last_target) {
  MapText source;
  for (int i = 0; i < length * width; ++i) {
    relay(source, std::to_string(i / width), i / width + 1 < length ? std::to_string(i / width + 1) : last_target);
  }
  return source.add("target_print", {{"targetname", "end"}});
}

TEST(TargetLoop, IsCutAndListedOnce) {
  MapText source;
  relay(relay(source, "a", "b"), "b", "a");
  Scene scene(source);
  for (const char* entry : {"a", "b", "a"}) scene.level.use(scene.named(entry), {}, {});
  scene.play(100ms);
  EXPECT_THAT(scene.warnings("target-loop"),
              ElementsAre(HasSubstr("target_relay 'a' -> target_relay 'b' -> target_relay 'a'")));
}

TEST(TargetLoop, EndsEvenIfItMultipliesAtEachTurn) {
  Scene scene(chain(30, 2, "0"));
  scene.level.use(scene.named("0"), {}, {});
  EXPECT_EQ(scene.warnings("target-loop").size(), 1U);
  EXPECT_LT(scene.times("use", "target_relay").size(), 200U);
}

TEST(TargetLoop, IsFoundHoweverLong) {
  Scene scene(chain(1001, 1, "0"));
  scene.level.use(scene.named("0"), {}, {});
  EXPECT_EQ(scene.warnings("target-loop").size(), 1U);
}

TEST(TargetLoop, WithADelayIsLegal) {
  MapText source;
  relay(source, "a", "b").add("target_delay", {{"targetname", "b"}, {"target", "a"}});
  Scene scene(source);
  scene.level.use(scene.named("a"), {}, {});
  scene.play(3s);
  EXPECT_THAT(scene.times("use", "target_relay"), ElementsAre(0s, 1s, 2s, 3s));
  EXPECT_TRUE(scene.level.diagnostics().empty());
}

TEST(TargetChain, MayBeAsLongAsAMapperLikes) {
  Scene scene(chain(20'000, 1, "end"));
  scene.level.use(scene.named("0"), {}, {});
  EXPECT_EQ(scene.times("announce", "target_print").size(), 1U);
  EXPECT_TRUE(scene.level.diagnostics().empty());
}

TEST(TargetChain, ThatDoublesAtEachStepIsStopped) {
  Scene scene(chain(60, 2, "end"));
  scene.level.use(scene.named("0"), {}, {});
  EXPECT_EQ(scene.warnings("target-flood").size(), 1U);
}

TEST(MissingTarget, IsReportedOnce) {
  Scene scene(chain(1, 1, "nowhere"));
  for (int i = 0; i < 2; ++i) scene.level.use(scene.named("0"), {}, {});
  EXPECT_THAT(scene.warnings("missing-target"), ElementsAre(HasSubstr("(target 'nowhere')")));
}

/// Two players use a five-second delay one second apart, which then kills its activator.
std::vector<std::pair<Time, std::uint32_t>> deaths_by_delay(const std::string& per_player) {
  Scene scene(
      MapText()
          .add("target_delay", {{"targetname", "in"}, {"target", "out"}, {"wait", "5"}, {"per_player", per_player}})
          .add("target_kill", {{"targetname", "out"}}));
  for (const int client : {0, 1}) {
    scene.level.use(scene.named("in"), {}, scene.place(client, {100.0F * client, 0, 0}));
    scene.play(1s);
  }
  scene.play(6s);
  std::vector<std::pair<Time, std::uint32_t>> deaths;
  for (const Scene::Happening& each : scene.log) {
    if (each.kind == "die") deaths.emplace_back(each.time, each.entity.slot);
  }
  return deaths;
}

TEST(Delay, RestartsAndFiresOnceForTheSecondPlayer) {
  EXPECT_THAT(deaths_by_delay("0"), ElementsAre(testing::Pair(6s, 1)));
}

TEST(Delay, CanFireForEachPlayer) {
  EXPECT_THAT(deaths_by_delay("1"), ElementsAre(testing::Pair(5s, 0), testing::Pair(6s, 1)));
}

TEST(Trigger, WaitsWithoutBlockingAnother) {
  Scene scene(MapText()
                  .add("trigger_multiple", {{"wait", "2"}, {"target", "say"}}, Bounds{{-50, -50, 0}, {50, 50, 50}})
                  .add("trigger_multiple", {{"wait", "-1"}, {"target", "say"}}, Bounds{{450, -50, 0}, {550, 50, 50}})
                  .add("target_print", {{"targetname", "say"}}));
  scene.place(0, {0, 0, 0});
  scene.play(1s);
  scene.place(1, {500, 0, 0});
  scene.play(3500ms);
  EXPECT_THAT(scene.times("announce", "target_print"), ElementsAre(0s, 1s, 2s, 4s));
  EXPECT_THAT(scene.times("free", "trigger_multiple"), ElementsAre(1100ms));
}

/// One of every class that a map may use, each named after its class and targeting a marker.
MapText every_class() {
  const Scene empty{MapText()};
  const Definitions& definitions = definitions_of(empty.level);
  MapText source;
  source.add("info_notnull", {{"targetname", "marker"}, {"origin", "0 500 500"}});
  source.add("func_bobbing", {{"targetname", "bystander"}}, Bounds{{0, -500, 100}, {32, -468, 132}});
  Vec3 at{-3000, 0, 100};
  for (const std::string& name : definitions.map_classnames()) {
    const bool brush = definitions.class_at(definitions.find_class(name)).shape == Shape::brush;
    at.x += 50;
    source.add(
        name,
        {{"targetname", name}, {"target", "marker"}, {"noise", "*pain"}, {"origin", std::to_string(at.x) + " 0 100"}},
        brush ? std::optional(grown({at, at}, 16)) : std::nullopt);
  }
  return source;
}

TEST(Activator, NeedNotBeAPlayer) {
  Scene scene(every_class());
  const Entity departed = scene.place(0, {0, 1000, 0});
  const Entity onlooker = scene.place(1, {0, 2000, 0});
  scene.play(1s);
  scene.level.use(scene.named("target_delay"), {}, departed);
  scene.level.apply(input::Leave{0});
  const Entity successor = scene.place(0, {0, 1000, 0});

  for (const Entity activator : {Entity{}, world_entity, scene.named("bystander"), departed}) {
    for (const Entity entity : scene.level.entities()) scene.level.use(entity, {}, activator);
    scene.play(1500ms);
  }
  EXPECT_THAT(scene.warnings("dead-entity"), ElementsAre());
  EXPECT_THAT(scene.warnings("missing-activator"), testing::Contains(HasSubstr("target_teleporter")));
  EXPECT_EQ(scene.times("announce", "target_print").size(), 4U);
  EXPECT_FALSE(scene.times("reached", "func_door").empty());
  for (const Entity player : {onlooker, successor}) {
    EXPECT_GT(scene.level.health(player), 100);
    EXPECT_EQ(scene.level.player_state(player)->standing.score, player == onlooker ? 1 : 0);
  }
}

}  // namespace
}  // namespace gentity::test
