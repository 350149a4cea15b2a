#include <gmock/gmock.h>

#include "app/demo.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/trait_bits.hpp"
#include "fuzz/forged_save.hpp"
#include "games/arena/gear.hpp"
#include "gentity/gentity.hpp"

namespace gentity::fuzz {
namespace {

struct Forgery {
  std::string path;
  ForgedSave::Value value;
  std::string complaint;
};

void expect_refusals(GameKind game, const std::vector<Forgery>& forgeries) {
  Level level = open_level(demo_map(game));
  level.spawn("item_health", {0, 300, 40});
  level.run(1s);
  level.apply(input::Join{.team = Team::blue});
  const std::string save = level.save();
  level.restore(ForgedSave(save).bytes());
  for (const auto& [path, value, complaint] : forgeries) {
    ForgedSave forged(save);
    forged[forged.find(path)] = value;
    EXPECT_THAT([&] { level.restore(forged.bytes()); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(complaint)))
        << path;
    ASSERT_TRUE(level.save() == save) << path;
  }
}

TEST(ForgedSave, IsRefusedIfTheFrameCouldNotRunIt) {
  expect_refusals(GameKind::arena, {{"heading/now", INT64_MAX, "clock"},
                                    {"heading/previous", -1, "clock"},
                                    {"heading/frame_length", 0, "frame length"},
                                    {"heading/frames", -1, "count of frames"},
                                    {"pool/mark", 1 << 27, "pool"},
                                    {"pool/mark", 64, "pool"},
                                    {"entity/motion", 200, "motion"},
                                    {"entity/has_net", 0, "motion"},
                                    {"link/roles", 200, "link"},
                                    {"entity/map_index", 5000, "place in the map"},
                                    {"entity/die", "func_door.use", "needs the callback"},
                                    {"client/state/client", 64, "player"},
                                    {"client/team", 9, "team"}});
}

TEST(ForgedSave, IsRefusedIfItPointsOutsideTheGamesTables) {
  expect_refusals(GameKind::arena, {{"item/index", 200, "item"},
                                    {"client/state/persistent_item", -1, "item"},
                                    {"client/state/weapon", 16, "weapon"}});
  expect_refusals(GameKind::et, {{"combatant/class", 5, "class of player"},
                                 {"scripted/block", 200, "place in the script"},
                                 {"scripted/progress/handler", 200, "place in the script"},
                                 {"constructible/stages_built", 9, "stage of building"}});
}

TEST(ForgedSave, IsRefusedIfAMarkCallsForAPartThatIsNotThere) {
  expect_refusals(GameKind::et, {{"entity/traits", mark::has_motion | mark::attached, "motion"},
                                 {"entity/traits", mark::has_motion | mark::moved, "motion"},
                                 {"entity/motion", static_cast<int>(MotionKind::missile), "motion"},
                                 {"entity/traits", mark::has_motion | mark::scripted, "place in the script"}});
}

TEST(ForgedSave, IsRefusedIfItsSlotsHaveNoEntities) {
  Level level = open_level(demo_map(GameKind::arena));
  ForgedSave forged(level.save());
  const std::size_t with_the_world = level.entity_count() + 1;
  for (std::size_t i = 0; i < with_the_world; ++i) forged.hide_struct_of(forged.find("entity/traits"));
  EXPECT_THAT([&] { level.restore(forged.bytes()); }, testing::ThrowsMessage<InputError>(testing::HasSubstr("class")));
}

TEST(ForgedSave, AMoverReportsSomethingToPushThatHasNoNetworkedPart) {
  Level level = open_level(demo_map(GameKind::arena));
  level.run(1s);
  const Entity post = level.spawn("info_notnull", {0, 300, 40});
  level.link(post);
  level.shared(post).link.roles = role::pushable;
  const Entity mover = level.spawn("info_notnull", {0, 300, 30});
  level.shared(mover).box = grown({}, 20);
  move_to(level, mover, {0, 300, 90}, 1s);
  level.restore(level.save());
  level.frame();
  EXPECT_EQ(level.diagnostics().back().rule, "dead-entity");
}

TEST(ForgedSave, AWaitThatIsNotANumberIsNoWait) {
  Level level = open_level(demo_map(GameKind::arena));
  level.run(1s);
  const Entity delay = level.spawn("target_delay");
  ForgedSave forged(level.save());
  forged[forged.find("delay/random")] = NAN;
  level.restore(forged.bytes());
  level.use(delay, {}, {});
  EXPECT_EQ(level.next_think(delay), level.now());
}

TEST(ForgedSave, HasteDoesNotOverflowTheGreatestSpeed) {
  Level level = open_level(demo_map(GameKind::arena));
  level.run(1s);
  level.apply(input::Join{});
  level.player_state(level.player(0))->powerups.at(arena::powerup::haste) = 1000s;
  ForgedSave forged(level.save());
  forged[forged.find("g_speed")] = 3e9F;
  level.restore(forged.bytes());
  level.apply(input::Move{0, {.time = level.next_frame_time()}});
  EXPECT_EQ(level.player_state(level.player(0))->speed, 2'000'000'000);
}

TEST(ForgedSave, ACounterAtTheEndOfItsRangeWraps) {
  Level level = open_level(demo_map(GameKind::arena));
  level.apply(input::Join{});
  level.run(1s);
  ForgedSave forged(level.save());
  forged[forged.find("standing/deaths")] = INT32_MAX;
  level.restore(forged.bytes());
  level.apply(input::ClientCommand{0, "kill"});
  EXPECT_EQ(level.player_state(level.player(0))->standing.deaths, INT32_MIN);
}

}  // namespace
}  // namespace gentity::fuzz
