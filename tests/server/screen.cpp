// What decides the texts on a stock client's screen. The expected commands and values are the stock server's.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <sstream>

#include "engine/core/text.hpp"
#include "games/arena/gear.hpp"
#include "lan.hpp"
#include "net/oa/game_state.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// The argument of the last `respawn`: the client shows a countdown or "Click FIRE to respawn" unless it is 0.
int respawn_time(const Lan::Guest& guest) {
  int time = -1;
  for (const std::string& command : guest.heard) {
    if (command.starts_with("respawn ")) time = leading_int(command.substr(command.find(' ')));
  }
  return time;
}

std::string last_scores(const Lan::Guest& guest) {
  std::string scores;
  for (const std::string& command : guest.heard) {
    if (command.starts_with("scores ")) scores = command;
  }
  return scores;
}

TEST(Screen, TheRespawnPromptGoesHoweverADeathEnds) {
  using Ending = std::function<void(Lan&, Lan::Guest&)>;
  const std::vector<std::pair<const char*, Ending>> endings{
      {"fire", [](Lan& /*lan*/, Lan::Guest& ann) { ann.keys.buttons = button::attack; }},
      {"forced", [](Lan& lan, Lan::Guest& /*ann*/) { lan.type("g_forcerespawn 1"); }},
      {"spectating", [](Lan& lan, Lan::Guest& ann) { lan.type(ann, "team spectator"); }},
      {"restart", [](Lan& lan, Lan::Guest& /*ann*/) { lan.type("map_restart 0"); }},
      {"next map", [](Lan& lan, Lan::Guest& /*ann*/) { lan.type("map two"); }},
      {"intermission", [](Lan& lan, Lan::Guest& /*ann*/) { lan.type("fraglimit 1"); }}};
  for (const auto& [name, end] : endings) {
    SCOPED_TRACE(name);
    Lan lan;
    Lan::Guest& ann = lan.join("Ann");
    lan.join("Bob");
    lan.type(ann, "kill");
    EXPECT_NEAR(respawn_time(ann), ann.client.snapshot()->time + 1500, 100);
    end(lan, ann);
    lan.play(4s);
    EXPECT_EQ(respawn_time(ann), 0);
  }
}

TEST(Screen, AFollowerGetsTheScoresButNoRespawnPrompt) {
  Lan lan("sv_floodProtect 0");
  Lan::Guest& ann = lan.join("Ann");
  Lan::Guest& bob = lan.join("Bob");
  lan.type(bob, "team spectator");
  lan.type(bob, "follow Ann");
  lan.play(1s);
  bob.heard.clear();
  lan.type(ann, "kill");
  EXPECT_EQ(respawn_time(bob), -1);
  EXPECT_THAT(last_scores(bob), StartsWith("scores 2 "));
}

TEST(Screen, UnlimitedAmmoIsSentAs999AndStaysUnlimited) {
  Lan lan("", {.mod_files = {source_file("assets/mods/instagib.lua")}});
  Lan::Guest& ann = lan.join("Ann");
  ann.keys = {.buttons = button::attack, .weapon = arena::weapon::railgun};
  lan.play(2s);
  const auto& ammo = ann.client.snapshot()->player.ammo;
  EXPECT_EQ(ammo[arena::weapon::railgun], 999);
  EXPECT_EQ(ammo[arena::weapon::gauntlet], -1);
  EXPECT_EQ(ammo[arena::weapon::hook], -1);

  Lan plain("g_runes 1");
  const Lan::Guest& bob = plain.join("Bob");
  plain.level().apply(input::Give{0, "railgun", -1});
  for (const std::string_view item : {"ammo_slugs", "weapon_railgun", "item_ammoregen"}) {
    plain.level().spawn(item, plain.state(bob).origin);
  }
  plain.play(5s);
  EXPECT_THAT(plain.notes, AllOf(HasSubstr("Item: 0 weapon_railgun"), HasSubstr("Item: 0 item_ammoregen"),
                                 Not(HasSubstr("Item: 0 ammo_slugs"))));
  EXPECT_EQ(plain.state(bob).ammo[arena::weapon::railgun], -1);
  EXPECT_EQ(bob.client.snapshot()->player.ammo[arena::weapon::railgun], 999);
}

TEST(Screen, TheIntermissionsScoreboardFollowsThoseWhoComeAndGo) {
  Lan lan("fraglimit 1");
  const Lan::Guest& ann = lan.join("Ann");
  Lan::Guest& bob = lan.join("Bob");
  lan.type(bob, "kill");
  lan.play(2s);
  EXPECT_THAT(last_scores(ann), StartsWith("scores 2 "));
  const Lan::Guest& late = lan.join("Cy");
  lan.play(200ms);
  EXPECT_THAT(last_scores(late), StartsWith("scores 3 "));
  EXPECT_THAT(last_scores(ann), StartsWith("scores 3 "));
  lan.type(bob, "disconnect");
  EXPECT_THAT(last_scores(ann), StartsWith("scores 2 "));
}

TEST(Screen, AClientKnowsItsOwnModelAsItLoadsTheMap) {
  Lan lan;
  Lan::Guest& ann = lan.add({{"name", "Ann"}, {"model", "major"}});
  for (const std::uint64_t gamestates : {1, 2}) {
    ASSERT_TRUE(lan.play_until([&] { return ann.client.stats().gamestates == gamestates; }));
    ASSERT_FALSE(lan.level().player(0));
    EXPECT_THAT(ann.client.gamestate().configstrings.at(544), StartsWith(R"(n\Ann\t\0\model\major\)"));
    lan.play(1s);
    lan.type("map two");
  }
  lan.type("kick Ann");
  lan.play(100ms);
  EXPECT_EQ(lan.server->game_state().configstrings.text(544), "");
}

TEST(Screen, ClientsCountADelayedRestartDown) {
  Lan lan;
  const Lan::Guest& ann = lan.join("Ann");
  const Time restart = lan.level().now() + 3s;
  lan.type("map_restart 3");
  lan.play(1s);
  EXPECT_EQ(ann.client.gamestate().configstrings.at(5), std::to_string(restart.count()));
  lan.play(3s);
  EXPECT_EQ(lan.server->metrics().levels, 2);
  EXPECT_EQ(ann.client.gamestate().configstrings.at(5), "");
}

TEST(Screen, WhatClientsHaveNoRoomForIsNamedOnce) {
  Lan lan(fmt::format("sets Rules {}", std::string(1000, 'x')));
  const Lan::Guest& ann = lan.join("Ann");
  // Each path has 100 bytes, and the game's own sound leaves room for 39 of them.
  for (int i = 0; i < 50; ++i) lan.level().sound_index(fmt::format("{:_>92}{:04}.wav", "", i));
  lan.play(1s);
  lan.level().model_index(fmt::format("{:_>92}late.md3", ""));
  lan.play(1s);
  std::vector<std::string> warnings;
  std::istringstream lines(lan.warnings);
  for (std::string line; std::getline(lines, line);) warnings.push_back(line);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("the server info key Rules is left out"),
                                    HasSubstr("_0039.wav is left out, with 10 more after it"),
                                    HasSubstr("_late.md3 is left out, because")));
  EXPECT_THAT(ann.client.gamestate().configstrings.at(288 + 40), HasSubstr("_0038.wav"));
}

}  // namespace
}  // namespace gentity::test
