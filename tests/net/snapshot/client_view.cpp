// What a client is shown, and hears, when a level holds more than the wire can.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "net/rig.hpp"

namespace gentity::test {
namespace {

using oa::EntityField;
using testing::IsEmpty;
using testing::SizeIs;

Vec3 in_grid(int index, float spacing = 10) {
  const int row = index / 50;
  return {100 + static_cast<float>(index % 50) * spacing, static_cast<float>(row) * spacing, 20};
}

KeyValue origin(Vec3 point) { return {"origin", fmt::format("{} {} {}", point.x, point.y, point.z)}; }

MapText with_items(int count) {
  MapText map;
  for (int i = 0; i < count; ++i) map.add("item_armor_shard", {origin(in_grid(i))});
  return map;
}

std::vector<std::uint32_t> numbers(const std::vector<oa::WireEntity>& entities) {
  std::vector<std::uint32_t> found(entities.size());
  std::ranges::transform(entities, found.begin(), &oa::WireEntity::number);
  return found;
}

Entity add_prop(Level& level, Vec3 where) {
  const Entity prop = level.spawn("info_notnull", where);
  level.net(prop).model_index = level.model_index("models/prop.md3");
  level.link(prop);
  return prop;
}

TEST(Pitfall2, LogicUsesNoNumbersAndTheLastDoorIsSeen) {
  MapText map;
  for (int i = 0; i < 5000; ++i) map.add(i % 2 == 0 ? "target_relay" : "target_delay", {{"targetname", "logic"}});
  map.add("func_door", {}, Bounds{{500, -32, 0}, {508, 32, 96}});
  Rig rig(map);
  ASSERT_TRUE(rig.connect());
  rig.play_on(1s);
  ASSERT_GT(rig.first("func_door").slot, 5000);
  EXPECT_THAT(rig.seen(EntityType::mover), SizeIs(1));
  EXPECT_THAT(numbers(rig.client.snapshot()->entities), testing::ElementsAre(max_clients));
}

TEST(Pitfall3, PlayersTheLiftAndAnIncomingRocketBeatACrowdOfItems) {
  MapText map = with_items(600);
  for (int i = 0; i < 200; ++i) map.add("func_static", {}, Bounds{{-40, -40, 200}, {40, 40, 201}});
  map.add("func_bobbing", {{"height", "4"}}, Bounds{{-64, -64, 8}, {64, 64, 16}});
  Rig rig(map);
  ASSERT_TRUE(rig.connect({0, 0, 24}));
  rig.place(7, {-1500, 900, 0});
  for (int i = 0; i < 300; ++i) {
    rig.level.apply(input::Fire{7, "plasma", {80, static_cast<float>(i), 400}, {}, Vec3{0, 0, 1}, 60s});
  }
  rig.play_on(2s);
  rig.level.apply(input::Fire{7, "rocket", {-1800, 0, 70}, {1, 0, 0}});
  rig.play_on(100ms);

  EXPECT_THAT(numbers(rig.seen(EntityType::player)), testing::ElementsAre(7));
  const int rocket_launcher = 5;
  EXPECT_EQ(std::ranges::count(rig.seen(EntityType::missile), rocket_launcher,
                               [](const oa::WireEntity& missile) { return missile.get(EntityField::weapon); }),
            1);
  const std::vector<oa::WireEntity> movers = rig.seen(EntityType::mover);
  const auto lift =
      std::ranges::find(movers, rig.client.snapshot()->player.get(oa::PlayerField::ground), &oa::WireEntity::number);
  ASSERT_NE(lift, movers.end());
  EXPECT_EQ(lift->get(EntityField::pos_type), static_cast<int>(TrajectoryType::sine));
  EXPECT_THAT(rig.seen(EntityType::item), SizeIs(testing::Gt(50)));
}

TEST(Pitfall3, TheChosenSetHoldsSteadyAndTheRestIsCounted) {
  Rig rig(with_items(600), bad_line);
  ASSERT_TRUE(rig.connect());
  const auto noisy_second = [&] {
    rig.level.temp_entity({}, Event::item_pop);
    rig.play_on(1s);
  };
  for (int second = 0; second < 15; ++second) noisy_second();
  const std::vector<std::uint32_t> chosen = numbers(rig.seen(EntityType::item));
  EXPECT_THAT(chosen, SizeIs(255));
  for (int frame = 0; frame < 100; ++frame) {
    if (frame % 20 == 0) rig.level.temp_entity({}, Event::item_pop);
    rig.tick();
    ASSERT_EQ(numbers(rig.seen(EntityType::item)), chosen);
  }
  EXPECT_EQ(rig.connection.left_out().entities, 600 - 255);
}

TEST(Pitfall4, ACrowdedMapCanBeJoinedWhereverTheCrowdCameFrom) {
  Rig mapped(with_items(3000), bad_line);
  Rig spawned(MapText{}, bad_line);
  for (int i = 0; i < 3000; ++i) {
    spawned.level.spawn("item_armor_shard", in_grid(i));
    spawned.level.model_index(fmt::format("models/a/rather/long/path/to/model/number/{}.md3", i));
  }
  for (Rig* rig : {&mapped, &spawned}) {
    rig->play(1s);
    ASSERT_TRUE(rig->connect()) << rig->client.error();
    EXPECT_TRUE(rig->play_until([&] { return rig->seen(EntityType::item).size() > 240; }));
    std::size_t letters = 0;
    for (const auto& [index, text] : rig->client.gamestate().configstrings) letters += text.size() + 1;
    EXPECT_LT(letters, 16'000);
  }
  std::set<std::string_view> told;
  EXPECT_THAT(spawned.snapshot_source.new_omissions(told),
              testing::Contains(testing::ContainsRegex("the model .* with 2[7-9][0-9][0-9] more")));
}

class Pitfall16 : public testing::TestWithParam<int> {};

TEST_P(Pitfall16, LandingPickingUpAndFiringInOneFrameEachArriveOnce) {
  Rig rig(MapText().add("item_armor_shard", {origin({300, 0, 20})}));
  ASSERT_TRUE(rig.connect());
  rig.place(1, {600, 0, 0});
  rig.play_on(1s);
  rig.ears.fired.clear();

  rig.level.apply(input::Place{1, {300, 0, 26}, {}, {0, 0, -400}});
  rig.keys[1].buttons = button::attack;
  rig.losing = GetParam() > 0;
  rig.tick();
  rig.keys[1].buttons = 0;
  rig.play_on(std::max(GetParam() - 1, 0) * 50ms);
  rig.losing = false;
  rig.play_on(2s);
  for (const Event event : {Event::fall_short, Event::item_pickup, Event::fire_weapon}) {
    EXPECT_EQ(rig.ears.fired[event], 1) << static_cast<int>(event);
  }
}

INSTANTIATE_TEST_SUITE_P(SnapshotsLost, Pitfall16, testing::Values(0, 1, 10));

TEST(Events, EachFiresOnceOverABadLineThoughNumbersAreReusedManyTimes) {
  Rig rig(MapText{}, bad_line);
  ASSERT_TRUE(rig.connect());
  const Entity prop = add_prop(rig.level, {100, 0, 20});
  const Entity other = rig.place(1, {200, 0, 0});
  rig.play_on(1s);
  constexpr int frames = 600;
  for (int frame = 0; frame < frames; ++frame) {
    for (int i = 0; i < 5; ++i) rig.level.temp_entity(in_grid(i), Event::item_pop);
    rig.level.add_event(prop, Event::grenade_bounce);
    rig.level.add_event(other, Event::taunt);
    rig.level.add_event(rig.level.player(0), Event::powerup_quad);
    rig.tick();
  }
  rig.play_on(2s);
  EXPECT_EQ(rig.ears.fired[Event::item_pop], 5 * frames);
  for (const Event event : {Event::grenade_bounce, Event::taunt, Event::powerup_quad}) {
    EXPECT_EQ(rig.ears.fired[event], frames) << static_cast<int>(event);
  }
  EXPECT_EQ(rig.connection.left_out().events_so_far, 0);
}

TEST(Events, ThatDoNotFitAreCounted) {
  Rig rig(MapText{});
  ASSERT_TRUE(rig.connect());
  rig.play_on(1s);
  for (int i = 0; i < 2000; ++i) rig.level.temp_entity(in_grid(i), Event::item_pop);
  rig.play_on(2s);
  EXPECT_GE(rig.ears.fired[Event::item_pop], 200);
  EXPECT_EQ(rig.ears.fired[Event::item_pop] + rig.connection.left_out().events_so_far, 2000);
}

TEST(Numbers, PassToAnotherEntityOnlyOnceTheClientHasForgottenTheLast) {
  net::EntityNumberMap pool(max_clients + 1);
  const Entity first{100, 1};
  const Entity second{100, 3};
  const net::EntityNumber number = pool.take(first).value();
  EXPECT_FALSE(pool.take(second));
  pool.release(number, 1000ms);
  pool.acknowledge(1300ms);
  EXPECT_FALSE(pool.take(second));
  EXPECT_EQ(pool.take(first), number);
  pool.release(number, 2000ms);
  pool.acknowledge(2350ms);
  EXPECT_EQ(pool.take(second), number);
  EXPECT_FALSE(pool.find(first));
}

TEST(Scene, ObeysTheServerFlags) {
  Rig rig(MapText{});
  ASSERT_TRUE(rig.connect());
  rig.place(1, {200, 0, 0});
  const Entity prop = add_prop(rig.level, {100, 0, 20});
  const auto is_seen = [&](std::uint16_t flags, std::uint8_t client) {
    rig.level.shared(prop).server_flags = flags;
    rig.level.shared(prop).single_client = client;
    rig.tick();
    return !rig.seen(EntityType::general).empty();
  };
  EXPECT_TRUE(is_seen(0, 0));
  EXPECT_FALSE(is_seen(server_flag::no_client, 0));
  EXPECT_TRUE(is_seen(server_flag::single_client, 0));
  EXPECT_FALSE(is_seen(server_flag::single_client, 1));
  EXPECT_FALSE(is_seen(server_flag::not_single_client, 0));
  EXPECT_TRUE(is_seen(server_flag::not_single_client, 1));
  rig.level.unlink(prop);
  EXPECT_FALSE(is_seen(0, 0));
}

TEST(Translation, KeepsWhatWouldStopTheStockClientOffTheWire) {
  Rig rig(MapText{});
  ASSERT_TRUE(rig.connect());
  rig.play_on(1s);
  rig.ears.fired.clear();
  Level& level = rig.level;
  NetState& item = level.net(add_prop(level, {100, 0, 20}));
  item.type = EntityType::item;
  item.model_index = 61;
  const Entity prop = add_prop(level, {100, 0, 20});
  level.net(prop).pos = {.type = TrajectoryType::low_gravity, .time = level.now()};
  level.net(prop).weapon = 40;
  level.add_event(prop, Event::debris);
  level.temp_entity({}, static_cast<Event>(55));
  level.net(level.temp_entity({}, Event::obituary)).other = prop;
  rig.play_on(500ms);

  EXPECT_THAT(rig.ears.fired, IsEmpty());
  EXPECT_THAT(rig.seen(EntityType::item), IsEmpty());
  const oa::WireEntity shown = rig.seen(EntityType::general).at(0);
  EXPECT_EQ(shown.get(EntityField::pos_type), static_cast<int>(TrajectoryType::linear));
  EXPECT_EQ(shown.get(EntityField::weapon), 0);
}

TEST(Pitfall9, TimesOnTheWireStayUsablePastTwoToThe31) {
  const Time start = Time(std::int64_t{1} << 31) - 2s;
  Rig rig(MapText().add("func_bobbing", {}, Bounds{{200, 0, 50}, {232, 32, 60}}), {}, {.start_time = start});
  ASSERT_TRUE(rig.connect());
  rig.play_on(5s);
  const oa::WireSnapshot& snapshot = *rig.client.snapshot();
  EXPECT_GT(snapshot.time, 0);
  EXPECT_LT(snapshot.time, 10'000);
  EXPECT_EQ(snapshot.player.get(oa::PlayerField::command_time), snapshot.time);
  const oa::WireEntity mover = rig.seen(EntityType::mover).at(0);
  const Trajectory path{.type = TrajectoryType::sine,
                        .time = Time(mover.get(EntityField::pos_time)),
                        .duration = Time(mover.get(EntityField::pos_duration)),
                        .delta = {0, 0, mover.get_real(EntityField::pos_delta_z)}};
  EXPECT_NEAR(path.position(Time(snapshot.time)).z, rig.level.shared(rig.first("func_bobbing")).origin.z, 0.01);
}

}  // namespace
}  // namespace gentity::test
