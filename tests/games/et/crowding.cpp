// Players who overlap, who shove, and whose commands come late.
#include <gtest/gtest.h>

#include "games/et/players/late_commands.hpp"
#include "workshop.hpp"

namespace gentity::et {
namespace {

constexpr Vec3 on_field{0, 0, 24.125F};

/// Both have landed, and the first faces the second.
struct Neighbours : Workshop {
  explicit Neighbours(float apart, Edition edition = Edition::legacy, LevelOptions options = {})
      : Workshop(field_with("").with_edition(edition), std::move(options)),
        first(join(0, allies, on_field)),
        second(join(1, axis, on_field + Vec3{apart, 0, 0})) {
    keys[0] = keys[1] = {};
  }

  [[nodiscard]] const PlayerState& state_of(Entity player) const { return *level.player_state(player); }

  Entity first;
  Entity second;
};

TEST(Crowding, PlayersWhoOverlapDriftApartAndBecomeSolidAgain) {
  for (const Edition edition : {Edition::v2_60, Edition::legacy}) {
    Neighbours pair(10, edition);
    pair.play(100ms);
    EXPECT_EQ(pair.level.shared(pair.first).contents, contents::corpse);
    pair.play(3s);
    EXPECT_GT(pair.state_of(pair.second).origin.x - pair.state_of(pair.first).origin.x, 36);
    EXPECT_EQ(pair.level.shared(pair.first).contents, contents::body);
    EXPECT_EQ(pair.level.shared(pair.second).contents, contents::body);
  }
}

TEST(Crowding, PlayersWhoOnlyTouchStaySolid) {
  Neighbours pair(100);
  pair.keys[0].forward = 127;
  pair.play(1s);
  EXPECT_NEAR(pair.state_of(pair.first).origin.x, 100 - 36, 0.2);
  EXPECT_EQ(pair.state_of(pair.second).origin.x, 100);
}

TEST(Crowding, APressOfActivateShovesOnce) {
  Neighbours pair(60);
  pair.play(200ms);
  pair.keys[0].buttons = button::activate;
  pair.play(50ms);
  const PlayerState& victim = pair.state_of(pair.second);
  EXPECT_EQ(victim.velocity, (Vec3{300, 0, 64}));
  EXPECT_EQ(victim.move_time, 100);
  EXPECT_EQ(victim.events.event(victim.events.sequence - 1), Event::shove);

  pair.go(1, on_field + Vec3{60, 0, 0});
  pair.play(1s);
  EXPECT_EQ(victim.origin.x, 60);
}

TEST(Crowding, NobodyIsShovedIn260OrWithTheSettingAtZeroOrWhileProtected) {
  const auto is_shoved = [](Neighbours& pair) {
    pair.play(200ms);
    pair.hold(0, button::activate, 200ms);
    return pair.state_of(pair.second).origin.x != 60;
  };
  Neighbours in_2_60(60, Edition::v2_60);
  EXPECT_FALSE(is_shoved(in_2_60));
  Neighbours switched_off(60, Edition::legacy, {.settings = {{"g_shove", "0"}}});
  EXPECT_FALSE(is_shoved(switched_off));
  Neighbours protecting(60);
  protecting.level.get<ClientPersistent>(protecting.second).protected_until = protecting.level.now() + 3s;
  EXPECT_FALSE(is_shoved(protecting));
}

TEST(Crowding, AFatalFallAfterAShoveIsTheShoversKill) {
  const Map tower = field_with(placed("func_static", "", Bounds{{-100, -100, 0}, {50, 100, 900}}));
  Workshop shop(tower);
  const Entity shover = shop.join(0, allies, on_field + Vec3{0, 0, 900});
  const Entity victim = shop.join(1, axis, on_field + Vec3{55, 0, 900});
  shop.keys[0] = shop.keys[1] = {};
  shop.play(200ms);
  shop.hold(0, button::activate, 50ms);
  shop.play(3s);
  EXPECT_FALSE(is_standing(shop.level, victim));
  EXPECT_EQ(shop.level.player_state(victim)->standing.attacker, shover);
}

/// A client on the network, which has stood still for a while.
struct LaggingClient : Workshop {
  explicit LaggingClient(LevelOptions options = {}) : Workshop(field_with(""), std::move(options)) {
    level.apply(input::Join{.team = allies, .user_info = {{"name", "lagging"}}});
    go(0, on_field);
    keys[0].weapon = static_cast<std::uint8_t>(level.player_state(level.player(0))->weapon);
    command_interval = 10ms;
    play(500ms);
  }

  /// Sends nothing for a time, and then all that was due.
  void stall(Time span) {
    const Time last = keys[0].time;
    level.run(span);
    for (Time stamp = last + command_interval; stamp <= level.now(); stamp += command_interval) send_commands(stamp);
  }

  [[nodiscard]] const PlayerState& state() const { return *level.player_state(level.player(0)); }
  [[nodiscard]] Time waiting() const { return late_command_time(level, level.player(0)); }
};

TEST(LateCommands, ABurstIsPlayedAtThePaceOfTheFramesAndCaughtUpAtRest) {
  LaggingClient client;
  client.keys[0].forward = 127;
  client.play(1s);
  EXPECT_EQ(client.waiting(), 0ms);

  const float before = client.state().origin.x;
  client.stall(400ms);
  EXPECT_NE(client.state().flags & entity_flag::connection, 0U);
  EXPECT_NEAR(client.state().origin.x - before, 256 * 0.08, 0.1);
  EXPECT_EQ(client.waiting(), 320ms);

  client.keys[0].forward = 0;
  for (int frame = 0; frame < 12; ++frame) {
    const float x = client.state().origin.x;
    client.play(50ms);
    EXPECT_LT(client.state().origin.x - x, 256 * 0.09) << frame;
  }
  EXPECT_EQ(client.waiting(), 0ms);
  EXPECT_EQ(client.state().command_time, client.level.now());
  EXPECT_GT(client.state().origin.x - before, 256 * 0.4);
  EXPECT_EQ(client.state().flags & entity_flag::connection, 0U);
}

TEST(LateCommands, ALongBacklogIsCutAndTheSettingTurnsPacingOff) {
  LaggingClient client;
  client.keys[0].forward = 127;
  client.stall(3s);
  EXPECT_GT(client.waiting(), 400ms);
  EXPECT_LT(client.waiting(), 800ms);

  LaggingClient unpaced({.settings = {{"g_antiwarp", "0"}}});
  unpaced.keys[0].forward = 127;
  unpaced.stall(400ms);
  EXPECT_EQ(unpaced.state().command_time, unpaced.level.now());
}

}  // namespace
}  // namespace gentity::et
