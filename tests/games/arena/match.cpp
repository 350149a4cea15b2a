// What `peer` cannot show: console commands, refusals, and what the level keeps for a server to send.
#include "games/arena/match.hpp"

#include <gmock/gmock.h>

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "support/scene.hpp"

namespace gentity::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

const Standing& standing(const Scene& scene, int client) {
  return scene.level.player_state(scene.level.player(client))->standing;
}

TEST(Match, AnotherGameTypeIsRefusedByName) {
  const auto open = [] { const Scene scene(MapText(), {.settings = {{"g_gametype", "2"}}}); };
  EXPECT_THAT(open, testing::ThrowsMessage<InputError>(HasSubstr("single player")));
}

TEST(Match, SettingsIgnoreCaseNeedNumbersAndSuggestNames) {
  Scene scene(MapText(), {.settings = {{"G_Gravity", "400"}, {"fraglimt", "5"}}});
  const Entity player = scene.place(0, {});
  scene.step();
  EXPECT_EQ(scene.level.player_state(player)->gravity, 400);
  EXPECT_THAT(scene.warnings("unknown-setting"), ElementsAre(HasSubstr("did you mean fraglimit")));
  EXPECT_THROW(scene.level.apply(input::Set{"g_speed", "fast"}), InputError);
}

TEST(Match, TheLevelKeepsWhatAServerMustSend) {
  Scene scene(MapText()
                  .add("target_print", {{"targetname", "say"}, {"message", "hi"}, {"spawnflags", "4"}})
                  .add("func_door", {{"model2", "models/gate.md3"}}, Bounds{{500, 0, 0}, {508, 64, 64}}));
  scene.level.apply(input::Join{.client = 3, .name = "a\"b\\c\n"});
  scene.level.use(scene.named("say"), {}, scene.level.player(3));
  scene.level.frame();

  const Outbox& outbox = outbox_of(scene.level);
  EXPECT_THAT(outbox.configstring(arena::configstring::players + 3), testing::StartsWith(R"(n\abc\t\0\)"));
  EXPECT_EQ(outbox.configstring(arena::configstring::game_version), "baseoa-1");
  EXPECT_THAT(outbox.models.paths(), ElementsAre("models/gate.md3"));
  EXPECT_EQ(outbox.sounds.paths().at(0), "sound/player/fry.wav");
  EXPECT_THAT(outbox.commands(),
              Contains(AllOf(Field(&ServerCommand::client, 3), Field(&ServerCommand::text, "cp \"hi\""))));
  scene.level.frame();
  EXPECT_TRUE(outbox.commands().empty());
}

TEST(Match, ATieAtTheTimeLimitPlaysOnAndTheIntermissionEndsWhenAllAreReady) {
  Scene scene(MapText(), {.settings = {{"timelimit", "1"}}});
  scene.place(0, {});
  scene.place(1, {100, 0, 0});
  scene.play(61s);
  EXPECT_THAT(scene.times("round_end", ""), ElementsAre());
  scene.level.apply(input::ClientCommand{1, "kill"});
  scene.play(2s);
  EXPECT_EQ(standing(scene, 0).score, 1);
  EXPECT_EQ(standing(scene, 1).rank, 1);
  scene.keys[0].buttons = scene.keys[1].buttons = button::attack;
  scene.play(10s);
  EXPECT_THAT(scene.times("round_end", ""), ElementsAre(61s));
  EXPECT_THAT(scene.times("level_end", ""), ElementsAre(67s));
}

TEST(Match, ASpectatorFollowsAPlayerAndCanJoinATeam) {
  Scene scene(MapText(), {.settings = {{"g_gametype", "3"}}});
  const Entity player = scene.place(0, {300, 0, 0}, Team::blue);
  scene.level.apply(input::Join{.client = 1});
  const Entity spectator = scene.level.player(1);
  scene.level.apply(input::ClientCommand{1, "follownext"});
  scene.step();
  EXPECT_EQ(scene.level.player_state(spectator)->origin, scene.level.player_state(player)->origin);
  EXPECT_FALSE(scene.level.shared(spectator).link.linked);

  scene.level.apply(input::ClientCommand{1, "team free"});
  EXPECT_EQ(standing(scene, 1).team, Team::red) << "the smaller team";
  EXPECT_EQ(scene.level.player_state(spectator)->client, 1);
  EXPECT_TRUE(scene.level.shared(spectator).link.linked);
}

TEST(Match, AFlagGoesHomeWithACarrierWhoLeavesOrAfterLyingForThirtySeconds) {
  Scene scene(MapText().add("team_CTF_redflag", {{"origin", "0 0 24"}}), {.settings = {{"g_gametype", "4"}}});
  const auto status = [&] { return outbox_of(scene.level).configstring(arena::configstring::flag_status); };
  const auto steal = [&] {
    scene.place(0, {}, Team::blue);
    scene.play(500ms);
    ASSERT_EQ(status(), "10");
  };
  steal();
  scene.level.apply(input::Leave{0});
  EXPECT_EQ(status(), "00");

  steal();
  scene.level.apply(input::Set{"g_forcerespawn", "0"});
  scene.level.damage(scene.level.player(0), {.amount = 130});
  scene.play(29s);
  EXPECT_EQ(status(), "20");
  scene.play(1s);
  EXPECT_EQ(status(), "00");
}

TEST(Match, AKillDefendsACarrierWhoIsNearButNotASpectatorWhoFollowsOne) {
  const auto defends_with_carrier_at = [](Vec3 place) {
    Scene scene(
        MapText().add("team_CTF_redflag", {{"origin", "2000 0 24"}}).add("team_CTF_blueflag", {{"origin", "0 0 24"}}),
        {.settings = {{"g_gametype", "4"}}});
    scene.place(0, {}, Team::red);
    scene.play(500ms);
    scene.place(0, place);
    // Beside the map's spawn point, which is where a spectator starts.
    const Entity killer = scene.place(1, {-1900, -2000, 0}, Team::red);
    const Entity victim = scene.place(2, {-1800, -2000, 0}, Team::blue);
    scene.level.apply(input::Join{.client = 3});
    scene.level.apply(input::ClientCommand{3, "follow 0"});
    scene.step();
    scene.level.damage(victim, {.amount = 500, .attacker = killer});
    return standing(scene, 1).defends;
  };
  EXPECT_EQ(defends_with_carrier_at({-1500, -2000, 0}), 1);
  EXPECT_EQ(defends_with_carrier_at({}), 0);
}

}  // namespace
}  // namespace gentity::test
