// The measure of being stuck, and which of a bot's claims the level bears out.
#include <gtest/gtest.h>

#include "app/demo.hpp"
#include "games/et/engineering/charge.hpp"
#include "gentity/bot_goals.hpp"
#include "gentity/et/objectives.hpp"
#include "gentity/et/player.hpp"
#include "gentity/gentity.hpp"
#include "plan/standing_spots.hpp"
#include "support/map_text.hpp"
#include "tools/playtest/excuses.hpp"

namespace gentity::playtest {
namespace {

using bots::Activity;

class FedMeter {
 public:
  /// Frames of 50 ms, in which the bot moves along x at `speed` units a second.
  FedMeter& spend(Time span, Excuse excuse = Excuse::none, float speed = 0) {
    for (const Time end = now_ + span; now_ < end;) meter.add(now_ += 50ms, 50ms, {x_ += speed / 20, 0, 0}, excuse);
    return *this;
  }
  FedMeter& jump_away() {
    x_ += 1000;
    return spend(50ms);
  }
  BotTime finish() {
    meter.flush();
    return meter.time();
  }

  StuckMeter meter;

 private:
  Time now_{};
  float x_ = 0;
};

TEST(StuckMeter, CountsAWholeSpellOnceItHasLastedFiveSeconds) {
  EXPECT_EQ(FedMeter().jump_away().spend(4950ms).jump_away().finish().stuck, 0ms);
  EXPECT_EQ(FedMeter().jump_away().spend(5s).jump_away().finish().stuck, 5s);

  FedMeter twice;
  const BotTime time = twice.jump_away().spend(12s).jump_away().spend(6s).finish();
  EXPECT_EQ(time.stuck, 18s);
  EXPECT_EQ(time.total, 18'100ms);
  ASSERT_EQ(twice.meter.spells().size(), 2U);
  EXPECT_EQ(twice.meter.spells()[1].began, 12'100ms);
  EXPECT_EQ(twice.meter.spells()[1].length, 6s);
  EXPECT_EQ(twice.meter.spells()[1].origin.x, 2000);
}

TEST(StuckMeter, CreepingIsStuckUpTo64UnitsInFiveSeconds) {
  EXPECT_EQ(FedMeter().jump_away().spend(30s, Excuse::none, 12.5F).finish().stuck, 30s);
  EXPECT_EQ(FedMeter().jump_away().spend(30s, Excuse::none, 13).finish().stuck, 0s);
}

TEST(StuckMeter, PacingIsStuckOnlyWithinTheRadius) {
  for (const auto& [speed, is_stuck] : {std::pair(60.0F, true), {140.0F, false}}) {
    FedMeter meter;
    meter.jump_away();
    for (int i = 0; i < 10; ++i) meter.spend(1s, Excuse::none, speed).spend(1s, Excuse::none, -speed);
    EXPECT_EQ(meter.finish().stuck, is_stuck ? 20s : 0s);
  }
}

TEST(StuckMeter, AccountsForTheTimeThatItLeavesOut) {
  FedMeter meter;
  meter.jump_away().spend(10s, Excuse::guarding).spend(3s).spend(6s, Excuse::working).spend(2s, Excuse::fighting);
  meter.spend(20s, Excuse::dead).spend(4s).spend(7s, Excuse::not_free).spend(9s, Excuse::fighting, 300);
  const BotTime time = meter.finish();
  EXPECT_EQ(time.stuck, 0s);
  EXPECT_EQ(std::tie(time.dead, time.not_free), std::tuple(20s, 7s));
  EXPECT_EQ(std::tie(time.fighting, time.working, time.guarding), std::tuple(11s, 6s, 10s));
  EXPECT_EQ(std::tie(time.fighting_still, time.working_still, time.guarding_still), std::tuple(2s, 6s, 10s));
  EXPECT_EQ(time.between_still, 3s);
}

/// A bot at the origin, an enemy in its sight, and one behind a wall.
class Claims : public testing::Test {
 protected:
  void open(std::vector<Mod> mods = {}) {
    const std::string text = test::MapText().block({{-300, -500, 0}, {-280, 500, 400}}).text();
    level_.emplace(open_level(Map::from_source(text, "claims.map", GameKind::arena), {.mods = std::move(mods)}));
    for (int client = 0; const float x : {0.0F, 600.0F, -600.0F}) {
      level().apply(input::Join{.client = client, .in_transit = true});
      level().apply(input::Place{client++, {x, 0, 25}, {0, 90, 0}});
    }
  }

  Excuse after(Time span, const bots::BotStatus& status, std::uint16_t buttons = 0) {
    Excuse excuse = Excuse::none;
    for (const Time end = level().now() + span; level().now() < end;) {
      const auto weapon = static_cast<std::uint8_t>(level().player_state(player(0))->weapon);
      level().apply(input::Move{0, {.time = level().next_frame_time(), .buttons = buttons, .weapon = weapon}});
      level().frame();
      excuse = judge_.judge(level(), player(0), status);
    }
    return excuse;
  }

  Level& level() { return level_.value(); }  // NOLINT(bugprone-unchecked-optional-access)
  Entity player(int client) { return level().player(client); }

 private:
  std::optional<Level> level_;
  ExcuseJudge judge_;
};

TEST_F(Claims, AFightNeedsAnEnemyInSightAndShots) {
  open();
  const bots::BotStatus seen{.activity = Activity::fighting, .enemy = player(1)};
  EXPECT_EQ(after(1s, seen), Excuse::none);
  EXPECT_EQ(after(1s, seen, button::attack), Excuse::fighting);
  EXPECT_EQ(after(4s, {.activity = Activity::fighting, .enemy = player(2)}, button::attack), Excuse::none);
  EXPECT_EQ(after(1s, {.activity = Activity::fighting}, button::attack), Excuse::none);
  EXPECT_EQ(after(4s, seen), Excuse::none);
  level().apply(input::Damage{player(0), 20, player(1)});
  EXPECT_EQ(after(1s, seen), Excuse::fighting);
}

TEST_F(Claims, WorkNeedsAnEffectOnSomethingAtHand) {
  open();
  for (const int client : {1, 2}) {
    const bots::BotStatus status{.activity = Activity::working, .goal = player(client)};
    level().apply(input::Condition{.client = client, .health = 90});
    EXPECT_EQ(after(5s, status), Excuse::none);
    level().apply(input::Condition{.client = client, .health = 50});
    EXPECT_EQ(after(1s, status), client == 1 ? Excuse::working : Excuse::none);
  }
}

TEST(ClaimsInEt, DefusingIsWorkThoughItCostsNoCharge) {
  Level level = open_level(demo_map());
  level.run(1s);
  level.apply(input::Join{.player_class = "engineer"});
  const Entity engineer = level.player(0);
  const Entity dynamite = level.spawn("info_notnull", level.shared(engineer).origin);
  ExcuseJudge judge;
  const auto after_five_seconds = [&](int step) {
    Excuse excuse = Excuse::none;
    for (const Time end = level.now() + 5s; level.now() < end; level.frame()) {
      level.add<et::Charge>(dynamite).progress += step;
      excuse = judge.judge(level, engineer, {.activity = Activity::working, .goal = dynamite});
    }
    return excuse;
  };
  EXPECT_EQ(after_five_seconds(0), Excuse::none);
  EXPECT_EQ(after_five_seconds(1), Excuse::working);
}

TEST(ClaimsInEt, SpendingChargeIsWorkButWaitingForItIsNot) {
  Level level = open_level(demo_map());
  level.run(1s);
  level.apply(input::Join{.player_class = "engineer"});
  const Entity engineer = level.player(0);
  ExcuseJudge judge;
  const auto after = [&](Time span) {
    Excuse excuse = Excuse::none;
    for (const Time end = level.now() + span; level.now() < end; level.frame())
      excuse = judge.judge(level, engineer, {.activity = Activity::working, .place = level.shared(engineer).origin});
    return excuse;
  };
  EXPECT_EQ(after(1s), Excuse::none);
  et::set_charge_share(level, engineer, 0);
  EXPECT_EQ(after(1s), Excuse::working);
  EXPECT_EQ(after(4s), Excuse::none);
  EXPECT_LT(et::charge_share(level, engineer), 1);
}

TEST(ClaimsInEt, OnlyWhatPlayersCanActOnIsGuarded) {
  Level level = open_level(demo_map());
  level.run(1s);
  level.apply(input::Join{});
  const Entity guard = level.player(0);
  const auto excuse_for = [&](Entity goal) {
    return ExcuseJudge().judge(level, guard, {.activity = Activity::guarding, .goal = goal});
  };
  EXPECT_EQ(excuse_for(level.spawn("info_notnull", level.shared(guard).origin)), Excuse::none);
  const std::vector<et::Objective> objectives = et::objectives(level);
  ASSERT_FALSE(objectives.empty());
  for (const et::Objective& objective : objectives) {
    level.apply(input::Place{0, center(plan::bounds_of(level, objective.entity)) + Vec3{0, 0, 200}});
    EXPECT_EQ(excuse_for(objective.entity), Excuse::guarding) << objective.name;
  }
}

TEST_F(Claims, APlayerWhoMerelyMovesIsNotBeingWorkedOn) {
  open();
  const bots::BotStatus status{.activity = Activity::working, .goal = player(1)};
  level().apply(input::Condition{.client = 1, .health = 90});
  after(1s, status);
  level().apply(input::Place{1, {500, 0, 25}});
  EXPECT_EQ(after(1s, status), Excuse::none);
}

TEST_F(Claims, GuardingNeedsAGoalOfTheGameThere) {
  open({[](Registry& registry) {
    add_bot_goals(registry, [](const Level& /*level*/, Entity /*bot*/, std::vector<BotGoal>& goals) {
      goals.push_back({.kind = BotGoalKind::guard, .place = Vec3{2000, 0, 24}});
    });
  }});
  const bots::BotStatus status{.activity = Activity::guarding, .goal = player(1), .place = Vec3{0, 0, 24}};
  EXPECT_EQ(after(2s, status), Excuse::none);
  level().apply(input::Place{0, {1800, 0, 25}});
  EXPECT_EQ(after(2s, status), Excuse::guarding);
  EXPECT_EQ(after(1s, {.activity = Activity::waiting}), Excuse::none);
}

TEST_F(Claims, OnlyTheLevelSaysWhoIsDeadOrHeld) {
  open();
  EXPECT_EQ(after(1s, {.activity = Activity::out}), Excuse::none);
  set_move_type(level(), player(0), MoveType::freeze);
  EXPECT_EQ(after(100ms, {.activity = Activity::idle}), Excuse::not_free);
  set_move_type(level(), player(0), MoveType::normal);
  slay(level(), player(0));
  EXPECT_EQ(after(100ms, {.activity = Activity::idle}), Excuse::dead);
}

}  // namespace
}  // namespace gentity::playtest
