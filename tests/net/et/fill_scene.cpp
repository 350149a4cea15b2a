// Who is sent what, under which number, and with which events.
#include "net/et/fill_scene.hpp"

#include <random>

#include "engine/collision/space.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/remote_deeds.hpp"
#include "gentity/effects.hpp"
#include "gentity/match.hpp"
#include "net/et/watched_level.hpp"
#include "support/outside.hpp"
#include "tools/load/strict/check_snapshots.hpp"

namespace gentity::net::et {
namespace {

using gentity::et::on_spawn;
using gentity::et::yard;
using testing::IsEmpty;
using testing::SizeIs;

TEST(EtScene, AnEnemyIsNotSentABuriedMine) {
  const test::ScratchFolder folder;
  folder.write("scripts/field.shader", "textures/field/earth\n{\nsurfaceparm landmine\n}\n");
  const test::MapText text = test::MapText()
                                 .block({{0, 0, 0}, {200, 200, 8}}, "field/earth")
                                 .add("misc_landmine", {{"origin", "100 100 20"}, {"spawnflags", "1"}});
  WatchedLevel watched(Map::load(folder.write("maps/field.map", text.text()), {.game = GameKind::et}));
  Level& level = watched.level;
  level.apply(input::Join{.client = 2, .team = Team::spectator});
  watched.run();
  EXPECT_THAT(watched.sent(3, 0), SizeIs(1));
  EXPECT_THAT(watched.sent(3, 1), IsEmpty());
  EXPECT_THAT(watched.sent(3, 2), IsEmpty());

  level.apply(input::ClientCommand{2, "follow 0"});
  level.apply(input::ClientCommand{1, "skill battlesense 4"});
  watched.run(100ms);
  EXPECT_THAT(watched.sent(3, 1), SizeIs(1));
  EXPECT_THAT(watched.sent(3, 2), SizeIs(1));
}

TEST(EtScene, AParentIsSentWithItsChildThroughAnyCrowd) {
  WatchedLevel watched(yard().add("misc_gamemodel", {{"scriptname", "flag"}, {"model", "flag.md3"}}),
                       on_spawn("flag", "wait 100\nattachtotag cart tag_top"), 16);
  for (int i = 0; i < 200; ++i) {
    const Entity crate = watched.level.spawn("info_notnull", {-460, static_cast<float>(200 + i), 10});
    watched.level.shared(crate).contents = contents::solid;
    set_model(watched.level, crate, "crate.md3");
  }
  watched.run();
  for (const int client : {0, 1}) {
    const SentEntities& entities = watched.onlookers.sent_to(client).entities;
    const WireEntity flag = watched.sent(19, client).at(0);
    EXPECT_THAT(entities, SizeIs(16));
    EXPECT_EQ(flag.get(EntityField::flags), 0x8000);
    const auto cart =
        std::ranges::find_if(entities, [](const auto& each) { return each.second.get(EntityField::type) == 4; });
    ASSERT_NE(cart, entities.end());
    EXPECT_EQ(watched.string(830), fmt::format("{} {} tag_top", flag.number, cart->first));
    EXPECT_THAT(watched.sent(49, client), SizeIs(1));
  }
}

TEST(EtScene, ACircleOfAttachmentsIsSentAsPositions) {
  const WatchedLevel watched(
      yard(), on_spawn("cart", "wait 100\nattachtotag wagon a") + on_spawn("wagon", "wait 100\nattachtotag cart b"));
  ASSERT_THAT(watched.sent(4), SizeIs(2));
  for (const WireEntity& mover : watched.sent(4)) EXPECT_EQ(mover.get(EntityField::flags) & 0x8000, 0);
}

TEST(EtScene, ARestartClearsWhatTheScriptHadSet) {
  WatchedLevel watched(yard(), on_spawn("cart", "wait 1000\nattachtotag wagon a\nwm_objective_status 1 0 1"));
  EXPECT_EQ(watched.string(15), "\\x1\\1");
  EXPECT_NE(watched.string(830), "");
  ASSERT_TRUE(restart_round(watched.level, 0ms));
  watched.run(200ms);
  EXPECT_EQ(watched.string(15), "");
  EXPECT_EQ(watched.string(830), "");
}

/// The client acknowledges late, and loses a third of the snapshots. It plays events as ET: Legacy's does.
TEST(EtScene, EachEventIsPlayedOnceWhateverIsLost) {
  WatchedLevel watched(yard());
  Level& level = watched.level;
  const Entity cart = level.named("cart").at(0);
  SnapshotScene scene;
  ClientView view(0, q3::world_number, view_rules());
  std::minstd_rand random(1);
  std::deque<std::pair<std::uint32_t, Time>> acknowledgements;
  SentEntities held;
  std::multiset<int> played;
  int raised = 0;
  for (std::uint32_t sequence = 1; sequence < 100; ++sequence) {
    for (auto count = sequence > 5 && sequence < 70 ? random() % 7 : 0; count > 0; --count) {
      level.add_event(cart, Event::junk, raised++);
    }
    level.frame();
    fill_scene(scene, level, true);
    SentFrame frame;
    const std::vector<SnapshotEntity>& chosen = view.build(scene, {512, 512});
    frame.entities = translate_all(chosen, scene, view);
    view.sent(sequence, chosen.size());
    if (random() % 3 == 0) continue;
    add_played_events(held, frame);
    held = frame.entities;
    for (const SentEvent& event : frame.events) played.insert(event.parameter);
    acknowledgements.emplace_back(sequence, level.now());
    if (acknowledgements.size() < 3) continue;
    view.acknowledge(acknowledgements.front().first, acknowledgements.front().second);
    acknowledgements.pop_front();
  }
  ASSERT_GT(raised, 100);
  ASSERT_EQ(std::ssize(played), raised);
  for (int event = 0; event < raised; ++event) EXPECT_EQ(played.count(event), 1U) << event;
}

TEST(EtScene, SendingChangesNothingInTheLevel) {
  const test::MapText text = yard().add("props_sparks").add("misc_gamemodel", {{"scriptname", "flag"}});
  const std::string script =
      on_spawn("flag", "wait 100\nattachtotag cart a") + on_spawn("cart", "wait 200\nfollowspline 0 a 400");
  WatchedLevel watched(text, script);
  Level unwatched = watched.level.clone();
  watched.run(3s);
  unwatched.run(3s);
  EXPECT_THAT(watched.events(78), SizeIs(3));
  EXPECT_EQ(watched.level.hash(), unwatched.hash());
}

TEST(EtScene, WhatOnlyClientsNoticeIsNotInTheDigest) {
  WatchedLevel watched(yard().add("target_effect", {{"targetname", "dust"}}),
                       on_spawn("cart",
                                "wait 1200\nplaysound hum.wav looping\nplaysound bell.wav volume 9\nalertentity dust\n"
                                "startanimation 0 9 20 norandom\nremapshader a b\nremapshaderflush\nmu_queue c.wav\n"
                                "wm_teamvoiceannounce 0 go\nwm_objective_status 1 0 1\nwait 9000"));
  const auto digest = [&] {
    std::uint64_t sum = 0;
    for (const Entity entity : {world_entity, watched.level.named("cart").at(0), watched.level.named("dust").at(0)}) {
      sum = sum * 31 + gentity::et::digest_without_script(watched.level, entity);
    }
    return sum;
  };
  const std::uint64_t before = digest();
  watched.run(300ms);
  ASSERT_THAT(watched.events(51), SizeIs(1));
  EXPECT_EQ(digest(), before);
}

/// Numbers near the ends of the client's tables, and any others.
class Scribbler {
 public:
  explicit Scribbler(Level& level) : level_(level), entities_(level.entities()) {}

  int number() {
    constexpr std::array ranges{3U, 8U, 20U, 70U, 300U, 1100U, UINT32_MAX};
    return static_cast<int>(random_() % ranges.at(random_() % ranges.size())) - static_cast<int>(random_() % 2);
  }

  void scribble(Entity entity) {
    NetState& net = level_.net(entity);
    if (net.type != EntityType::temporary) net.type = static_cast<EntityType>(random_() % 40);
    for (Trajectory* path : {&net.pos, &net.apos}) {
      *path = {static_cast<TrajectoryType>(random_() % 16), Time(number()), Time(number()), vector(), vector()};
    }
    for (Vec3* each : {&net.origin, &net.origin2, &net.angles, &net.angles2}) *each = vector();
    for (int* each : {&net.model_index, &net.model_index2, &net.frame, &net.client, &net.loop_sound, &net.powerups})
      *each = number();
    for (Entity* each : {&net.other, &net.other2, &net.ground}) *each = any_entity();
    net.flags = random_();
    net.weapon = number();
    net.team = number();
    net.legs_animation = number();
    net.torso_animation = number();
    level_.add<NetExtras>(entity) = {number(), number(), number(), number(), number(), number(),
                                     number(), number(), number(), number(), number()};
  }

  Event event() { return static_cast<Event>(random_() % 200); }

 private:
  Vec3 vector() {
    return {static_cast<float>(number()), random_() % 9 == 0 ? NAN : 0, random_() % 9 == 0 ? INFINITY : 1};
  }
  Entity any_entity() { return random_() % 2 == 0 ? Entity{} : entities_.at(random_() % entities_.size()); }

  Level& level_;
  std::vector<Entity> entities_;
  std::mt19937 random_{7};
};

TEST(EtScene, NothingThatAModWritesBreaksTheClient) {
  test::MapText text;
  for (int i = 0; i < 20; ++i) text.add("info_notnull", {{"targetname", "toy"}, {"origin", "0 0 50"}});
  for (int i = 0; i < 10; ++i) text.add("func_explosive", {{"targetname", "toy"}}, Bounds{{0, 0, 0}, {9, 9, 9}});
  WatchedLevel watched(text);
  Level& level = watched.level;
  Scribbler scribbler(level);
  load::SnapshotChecker checker;
  checker.inline_models = space_of(level).world().model_count();
  std::set<int> types;
  for (int frame = 0; frame < 150; ++frame) {
    for (const Entity toy : level.named("toy")) {
      if (level.net(toy).type == EntityType::temporary) level.net(toy).type = EntityType::general;
      scribbler.scribble(toy);
      level.link(toy);
      level.add_event(toy, scribbler.event(), scribbler.number());
      scribbler.scribble(level.temp_entity({0, 0, 50}, scribbler.event(), scribbler.number()));
    }
    watched.run();
    WireSnapshot snapshot;
    for (const auto& [number, entity] : watched.onlookers.sent_to(0).entities) {
      snapshot.entities.push_back(entity);
      types.insert(entity.get(EntityField::type));
    }
    ASSERT_NO_THROW(checker.check(snapshot)) << "frame " << frame;
  }
  EXPECT_GT(types.size(), 100U);
}

}  // namespace
}  // namespace gentity::net::et
