// Load-outs, and the settings that change damage, health and respawning. tests/matches holds them against the stock
// server.
#include <gmock/gmock.h>

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/items.hpp"
#include "games/arena/match.hpp"
#include "support/scene.hpp"

namespace gentity::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Two players stand apart, with 100 health each.
struct Duel : Scene {
  explicit Duel(std::vector<KeyValue> settings)
      : Scene(MapText().add("item_armor_body", {{"origin", "0 500 24"}}), {.settings = std::move(settings)}) {
    level.set_health(one, 100);
    level.set_health(other, 100);
  }

  /// The health that `other` loses.
  int hurt(int amount, Entity attacker, Means means = Means::rocket) {
    const int before = level.health(other);
    level.damage(other, {.amount = amount, .attacker = attacker, .means = means, .flags = damage_flag::no_armor});
    return before - level.health(other);
  }
  bool is_loaded(std::string_view classname) {
    return outbox_of(level).configstring(arena::configstring::items).at(arena::item_index(classname)) == '1';
  }

  Entity one = place(0, {});
  Entity other = place(1, {200, 0, 0});
};

TEST(LoadOut, InstagibKillsWithOneShotAndLeavesNoItems) {
  Duel duel({KeyValue{"g_instantgib", "1"}});
  EXPECT_THAT(weapons_of(duel.level, duel.one), ElementsAre("railgun"));
  duel.level.set_health(duel.other, 800);
  duel.play(300ms);
  duel.keys[0].buttons = button::attack;
  duel.play(100ms);
  EXPECT_EQ(duel.level.health(duel.other), 0);
  EXPECT_EQ(ammo_of(duel.level, duel.one, "railgun"), 999);
  EXPECT_FALSE(duel.first("weapon_railgun"));

  const Entity armor = duel.first("item_armor_body");
  duel.level.use(armor, {}, duel.one);
  duel.place(0, {0, 500, 0});
  duel.play(100ms);
  EXPECT_EQ(armor_of(duel.level, duel.one), 0);
  EXPECT_FALSE(is_visible(duel.level, armor));
  EXPECT_FALSE(duel.is_loaded("item_armor_body"));
  EXPECT_TRUE(duel.is_loaded("weapon_railgun"));
}

TEST(LoadOut, LaterSettingsOverrideEarlierOnes) {
  Duel duel({{"g_elimination", "1"}, {"g_instantgib", "2"}, {"g_rockets", "1"}});
  EXPECT_THAT(weapons_of(duel.level, duel.one), ElementsAre("rocket"));
  EXPECT_EQ(armor_of(duel.level, duel.one), 150);
}

TEST(LoadOut, EliminationFollowsItsSettingsAndClientsLoadTheHook) {
  Duel duel({{"g_elimination", "1"},
             {"elimination_grapple", "1"},
             {"elimination_plasmagun", "0"},
             {"elimination_shotgun", "0"}});
  EXPECT_THAT(weapons_of(duel.level, duel.one),
              ElementsAre("gauntlet", "machinegun", "grenade", "rocket", "lightning", "railgun", "hook"));
  EXPECT_EQ(held_weapon(duel.level, duel.one), "railgun");
  EXPECT_TRUE(duel.is_loaded("weapon_grapplinghook"));
  EXPECT_EQ(duel.hurt(20, duel.other), 0);
  EXPECT_EQ(duel.hurt(10, {}, Means::falling), 0);
  duel.level.apply(input::Set{"elimination_selfdamage", "1"});
  EXPECT_EQ(duel.hurt(20, duel.other), 10);
}

TEST(LoadOut, NobodySpawnsWithoutHealth) {
  Scene scene(MapText(), {.settings = {{"g_elimination", "1"}, {"elimination_startHealth", "-5"}}});
  EXPECT_EQ(scene.level.health(scene.place(0, {})), 1);
}

TEST(LoadOut, InstagibRailsHaveTheTeamsColours) {
  Scene scene(MapText(), {.settings = {{"g_instantgib", "1"}, {"g_gametype", "3"}}});
  scene.place(0, {}, Team::red);
  EXPECT_THAT(outbox_of(scene.level).configstring(arena::configstring::players), HasSubstr(R"(\c1\4\c2\4\)"));
}

TEST(Modifiers, CatchUpTakesAtMostHalfAndComesBeforeTheFactor) {
  Duel duel({{"g_catchup", "10"}, {"g_damageModifier", "1.5"}});
  duel.level.set_health(duel.other, 1000);
  set_score(duel.level, duel.one, 5);
  EXPECT_EQ(duel.hurt(25, duel.one), 37);
  set_score(duel.level, duel.one, 8);
  EXPECT_EQ(duel.hurt(25, duel.one), 27);
  set_score(duel.level, duel.one, 500);
  EXPECT_EQ(duel.hurt(25, duel.one), 18);
}

TEST(Modifiers, HugeFactorsDoNotOverflow) {
  Duel duel({{"g_damageModifier", "1000000"}, {"g_vampire", "1000000"}});
  duel.hurt(1'000'000, duel.one);
  EXPECT_FALSE(is_living(duel.level, duel.other));
  EXPECT_EQ(duel.level.health(duel.one), 500);
}

TEST(Modifiers, AVampireGainsOnlyWhatTheVictimHad) {
  Duel duel({KeyValue{"g_vampire", "0.5"}});
  duel.hurt(20, duel.other);
  EXPECT_EQ(duel.level.health(duel.other), 90);
  duel.hurt(110, duel.one);
  EXPECT_EQ(duel.level.health(duel.one), 145);
  duel.hurt(10, duel.one);
  EXPECT_EQ(duel.level.health(duel.one), 145);
}

TEST(Modifiers, RegenerationStopsAtTheMaximum) {
  Duel duel({KeyValue{"g_regen", "30"}});
  duel.hurt(50, duel.one);
  duel.play(1s);
  EXPECT_EQ(duel.level.health(duel.other), 80);
  duel.play(2s);
  EXPECT_EQ(duel.level.health(duel.other), 100);
}

TEST(Modifiers, TheDeadReturnInWaves) {
  Duel duel({KeyValue{"g_respawntime", "5"}});
  duel.hurt(110, duel.one);
  duel.keys[1].buttons = button::attack;
  duel.play(6s);
  EXPECT_THAT(duel.times("respawn", "player"), ElementsAre(5050ms));
}

TEST(CommandTiming, ALatePlayerIsShownMovingOnForTwoFramesButIsNotMoved) {
  Duel duel({KeyValue{"g_smoothClients", "1"}});
  duel.keys[1].forward = 127;
  duel.play(1s);
  const float x = duel.level.player_state(duel.other)->origin.x;
  for (const float ahead : {16.0F, 32.0F, 32.0F}) {
    duel.level.frame();
    EXPECT_NEAR(duel.level.net(duel.other).pos.base.x, x + ahead, 1);
  }
  EXPECT_EQ(duel.level.player_state(duel.other)->origin.x, x);
}

TEST(CommandTiming, SynchronousPlayersMoveOnlyInFramesUntilThatIsTurnedOff) {
  Duel duel({KeyValue{"g_synchronousClients", "1"}});
  duel.play(200ms);
  const PlayerState& state = *duel.level.player_state(duel.other);
  duel.level.apply(input::Move{1, {.time = 400ms, .forward = 127}});
  EXPECT_EQ(state.origin.x, 200);
  for (int frame = 0; frame < 2; ++frame) duel.level.frame();
  EXPECT_EQ(state.command_time, 300ms);
  EXPECT_GT(state.origin.x, 200);
  duel.level.apply(input::Set{"g_synchronousClients", "0"});
  duel.level.frame();
  EXPECT_EQ(state.command_time, 300ms);
}

TEST(Modifiers, SelfDamageCanBeTurnedOffButStillPushes) {
  Duel duel({KeyValue{"dmflags", "1024"}});
  duel.level.damage(duel.other, {.amount = 100, .attacker = duel.other, .direction = Vec3{0, 0, 1}});
  EXPECT_EQ(duel.level.health(duel.other), 100);
  EXPECT_EQ(velocity_of(duel.level, duel.other).z, 500);
}

}  // namespace
}  // namespace gentity::test
