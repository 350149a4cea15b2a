// OpenArena's match on a server: what outlasts a level, and the files and clocks that only a server has.
#include <gmock/gmock.h>

#include "games/arena/match.hpp"
#include "gentity/arena/match.hpp"
#include "gentity/player.hpp"
#include "lan.hpp"
#include "protocols/openarena/spree_file.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using server::openarena::read_sprees;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

void frag_on(Lan& lan, const Lan::Guest& killer, const Lan::Guest& victim) {
  if (!is_living(lan.level(), lan.player(victim))) respawn(lan.level(), lan.player(victim));
  lan.level().apply(input::Damage{lan.player(victim), 1000, lan.player(killer), Means::telefrag});
  lan.play(100ms);
}

bool reaches_phase(Lan& lan, MatchPhase phase) {
  return lan.play_until([&] { return match_phase(lan.level()) == phase; });
}

TEST(ServedMatch, ADuellistKeepsTheirPlaceWhileLoadingButNotAfterLeaving) {
  for (const bool arrives : {true, false}) {
    Lan lan("g_gametype 1");
    const Lan::Guest& ann = lan.join("Ann");
    Lan::Guest& bob = lan.join("Bob");
    const Lan::Guest& cy = lan.join("Cy");
    bob.is_silent = true;
    lan.type("map two");
    lan.play(2s);
    lan.join("Di");
    EXPECT_THAT(ranked_players(lan.level()), ElementsAre(lan.player(ann)));
    bob.is_silent = !arrives;
    if (!arrives) lan.type("clientkick 1");
    lan.play(2s);
    EXPECT_THAT(ranked_players(lan.level()), ElementsAre(lan.player(ann), lan.player(arrives ? bob : cy)));
  }
}

TEST(ServedMatch, ATournamentKeepsItsMapRecordsAndQueue) {
  Lan lan("g_gametype 1; g_warmup 3; fraglimit 1; set nextmap \"map two\"");
  Lan::Guest& ann = lan.join("Ann");
  const Lan::Guest& bob = lan.join("Bob");
  const Lan::Guest& cy = lan.join("Cy");
  const Lan::Guest& di = lan.join("Di", {{"session", "1 0 0 -1 0 99 0 0 0"}});
  EXPECT_EQ(arena::duel_wins(lan.level(), lan.player(di)), 0) << "a client cannot bring its own record";
  ASSERT_TRUE(reaches_phase(lan, MatchPhase::playing));
  EXPECT_EQ(lan.server->metrics().levels, 2);
  frag_on(lan, bob, ann);
  lan.play(2s);
  ann.keys.buttons = button::attack;
  ASSERT_TRUE(reaches_phase(lan, MatchPhase::countdown));
  ann.keys.buttons = 0;
  ASSERT_TRUE(reaches_phase(lan, MatchPhase::playing));
  lan.play(500ms);

  EXPECT_EQ(lan.level().map().name(), "one");
  EXPECT_THAT(ranked_players(lan.level()), ElementsAre(lan.player(bob), lan.player(cy)));
  EXPECT_THAT(arena::waiting_spectators(lan.level()), ElementsAre(lan.player(di), lan.player(ann)));
  EXPECT_THAT(di.client.gamestate().configstrings.at(545), HasSubstr(R"(\w\1\l\0)"));

  lan.type("map two");
  lan.play(2s);
  EXPECT_EQ(arena::duel_losses(lan.level(), lan.player(ann)), 1);
  lan.type("g_gametype 0; map two");
  lan.play(2s);
  EXPECT_EQ(arena::duel_losses(lan.level(), lan.player(ann)), 0);
  EXPECT_EQ(lan.warnings, "");
}

TEST(ServedMatch, OnlyTheRestartThatEndsACountdownSkipsTheWarmUp) {
  Lan lan("g_doWarmup 1; g_warmup 3");
  const Lan::Guest& ann = lan.join("Ann");
  EXPECT_EQ(ann.client.gamestate().configstrings.at(5), "-1");
  lan.join("Bob");
  ASSERT_TRUE(reaches_phase(lan, MatchPhase::playing));
  lan.play(5s);
  EXPECT_EQ(lan.server->metrics().levels, 2);
  EXPECT_EQ(ann.client.gamestate().configstrings.at(5), "");
  for (const char* command : {"map_restart", "map two"}) {
    lan.type(command);
    EXPECT_NE(match_phase(lan.level()), MatchPhase::playing) << command;
    ASSERT_TRUE(reaches_phase(lan, MatchPhase::playing));
  }
  EXPECT_EQ(lan.warnings, "");
}

TEST(ServedMatch, TimesForClientsAreOnTheirClockAfterWeeksOfRestarts) {
  Lan lan("g_doWarmup 1", {.start_time = Time(0x7F000000)});
  Lan::Guest& ann = lan.join("Ann");
  lan.join("Bob");
  lan.type(ann, "kill");
  EXPECT_THAT(ann.client.gamestate().configstrings.at(5), testing::MatchesRegex("2[0-9]{4}"));
  EXPECT_THAT(ann.heard, Contains(testing::MatchesRegex("respawn [0-9]{4}")));
}

TEST(ServedMatch, AnInactivePlayerIsDropped) {
  Lan lan("g_inactivity 3");
  const Lan::Guest& ann = lan.join("Ann");
  lan.join("Bob").keys.up = -127;
  lan.play(4s);
  EXPECT_THAT(ann.client.error(), HasSubstr("inactivity"));
  EXPECT_EQ(lan.server->metrics().clients, 1);
}

TEST(ServedMatch, ACrowdThatLeavesTheIntermissionAtOnceDropsNobodyElse) {
  Lan lan("sv_maxclients 40; fraglimit 1");
  for (int i = 0; i < 38; ++i) lan.add();
  const Lan::Guest& ann = lan.join("Ann");
  lan.play(1s);
  frag_on(lan, ann, lan.guests.front());
  lan.play(1500ms);
  const auto boards = [&] {
    return std::ranges::count_if(ann.heard, [](auto& text) { return text.starts_with("scores"); });
  };
  const auto before = boards();
  for (int client = 0; client < 39; ++client) {
    if (client != ann.client.gamestate().client && client % 2 == 0) lan.type("clientkick " + std::to_string(client));
  }
  lan.play(1s);
  EXPECT_EQ(ann.client.error(), "");
  EXPECT_EQ(boards(), before + 1);
}

TEST(ServedMatch, SpreesComeFromTheOperatorsFile) {
  const ScratchFolder home;
  home.write("baseoa/mine.dat", "[kspree]\nlevel = 1\nmessage = [n] has \"[k]\"; quit\nbogus = 1\n");
  Lan lan("set fs_homepath \"" + home.file("") + "\"; g_sprees mine.dat; g_spreeDiv 2");
  EXPECT_THAT(lan.warnings, HasSubstr("mine.dat:4: 'bogus' is not level"));
  Lan::Guest& ann = lan.join("[k]");
  const Lan::Guest& bob = lan.join("Bob");
  frag_on(lan, ann, bob);
  lan.type(ann, "kill");
  respawn(lan.level(), lan.player(ann));
  frag_on(lan, ann, bob);
  EXPECT_THAT(bob.heard, Not(Contains(StartsWith("chat")))) << "a death ends a spree";
  frag_on(lan, ann, bob);
  EXPECT_THAT(bob.heard, Contains("chat \"[k] has '2'; quit\""));
}

TEST(SpreeFile, ReadsAlikeHoweverItWasSaved) {
  const std::vector<arena::Spree> meant{{arena::Spree::Kind::deaths, 2, true, "see http://a.example", "sound/a.wav"},
                                        {arena::Spree::Kind::multikill, 3}};
  for (const char* text :
       {"// a\n[dspree]\nlevel = 2\nprintpos = 1\nmessage = see http://a.example\nsound = sound/a.wav\n[mkill]\nkills "
        "= 3\n",
        "\xEF\xBB\xBF[DSpree] // a\r\n\tLevel=2\r\n\r\nprintpos = 1 \r\nmessage = \"see http://a.example\"\r\n"
        "sound = sound\\a.wav\r[mkill]\r\nkills = 3"}) {
    EXPECT_TRUE(read_sprees(text, "a.dat").sprees == meant) << text;
    EXPECT_THAT(read_sprees(text, "a.dat").warnings, IsEmpty());
  }
}

TEST(SpreeFile, NamesWhatIsWrongAndKeepsTheRest) {
  const auto file = read_sprees("level = 1\n[spree]\nlevel = 1\n[kspree]\nlevel 1\n[kspree]\nlevel = 4\n", "a.dat");
  EXPECT_THAT(file.warnings, ElementsAre(StartsWith("a.dat:1: this stands before"), StartsWith("a.dat:2: '[spree]'"),
                                         StartsWith("a.dat:5: "), StartsWith("a.dat:4: this section needs")));
  EXPECT_EQ(file.sprees.size(), 1);
  EXPECT_THAT(read_sprees(std::string("[\0k\0", 4), "a.dat").warnings, ElementsAre(HasSubstr("UTF-16")));
  EXPECT_THAT(read_sprees(std::string(70'000, ' '), "a.dat").warnings, ElementsAre(HasSubstr("64 KiB")));
}

}  // namespace
}  // namespace gentity::test
