// Bots on a server, in both games: adding and removing them, their slots, and how others see them.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <thread>

#include "engine/level/client.hpp"
#include "engine/level/movement/terrain.hpp"
#include "gentity/match.hpp"
#include "net/q3/text.hpp"
#include "replay/playback.hpp"
#include "server/bare_client.hpp"
#include "server/bots/definitions.hpp"
#include "server/game_folder.hpp"

namespace gentity::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view bot_file = R"(// Two of our own
{
name Ann
model ann/red
funname "^1Red Ann"
color1 2
aifile bots/ann.c
}
{
name Bob
}
)";

class ServerBots : public testing::Test {
 protected:
  explicit ServerBots(GameKind game = GameKind::arena) : folder_(game) {
    Members files;
    if (game == GameKind::arena) files = {{"scripts/bots.txt", std::string(bot_file)}};
    folder_.write_map("town", files);
    folder_.write_map("beach");
  }

  Lan& start(std::string_view commands) { return folder_.start(fmt::format("map town; {}", commands)); }
  /// On maps with room to walk.
  Lan& start_on_floor(std::string_view commands, server::ServerOptions options = {}) {
    return folder_.lan.emplace(commands, std::move(options));
  }
  /// A character for each slot up to the last in use: `-`, `h` for a human, or the bot's team.
  std::string slots() {
    std::string text;
    for_each_player(folder_.lan->level(), [&](Entity player, const Client& client) {
      text.resize(player.slot, '-');
      text += client.is_bot() ? "frbs"[static_cast<int>(client.team)] : 'h';
    });
    return text;
  }
  const Client& client(int number) { return folder_.lan->level().get<Client>(folder_.lan->level().player(number)); }
  /// Whether the client gets away from where it is now.
  bool moves(int number) {
    const Vec3 start = client(number).state.origin;
    return folder_.lan->play_until([&] { return length(client(number).state.origin - start) > 100; });
  }

  GameFolder folder_;
};

class LegacyBots : public ServerBots {
 protected:
  LegacyBots() : ServerBots(GameKind::et) {}
};

TEST_F(ServerBots, HaveTheirDefinitionsLooksAndTheMarksOfABot) {
  Lan& lan = start("addbot ANN 2; addbot bob 4.5 free 0 Robert");
  BareClient human(lan, {{"name", "Cy"}});
  ASSERT_TRUE(human.enter());
  const auto keys = [&](int number) {
    std::vector<std::string> values;
    for (const char* key : {"n", "model", "c1", "hc", "skill"}) values.push_back(human.info(544 + number, key));
    return values;
  };
  EXPECT_THAT(keys(0), ElementsAre(HasSubstr("Red Ann"), "ann/red", "2", "70", " 2.00"));
  EXPECT_THAT(keys(1), ElementsAre("Robert", "sarge/default", "4", "100", " 4.50"));
  EXPECT_EQ(human.info(544 + 2, "skill"), "");

  EXPECT_THAT(lan.ask("getinfo").at(0), AllOf(HasSubstr(R"(\clients\3\)"), HasSubstr(R"(\g_humanplayers\1\)")));
  EXPECT_THAT(lan.ask("getstatus").at(0), HasSubstr(" 0 \"Robert\""));
  EXPECT_THAT(lan.type("status"), ContainsRegex(R"( 0 Robert +\^7bot +16384)"));
  EXPECT_THAT(lan.type("botlist"), ContainsRegex(R"(Ann +ann/red +bots/ann.c +\^1Red Ann)"));
  EXPECT_EQ(lan.contacted.size(), 2) << "the human and the browser";
}

TEST_F(ServerBots, AreShownInFewFramesWhileAloneAndAreUpToDateForANewcomer) {
  Lan& lan = start("addbot ann");
  const auto shown = [&] { return std::string(lan.server->game_state().configstrings.text(544)); };
  int stale_frames = 0;
  for (int round = 0; round < 10; ++round) {
    const std::string model = fmt::format("Ann{}", round);
    lan.level().apply(input::UserInfo{0, {{"name", "Ann"}, {"model", model}}});
    lan.play(50ms);
    stale_frames += shown().find(model) == std::string::npos ? 1 : 0;
  }
  EXPECT_GE(stale_frames, 9);
  BareClient human(lan, {{"name", "Cy"}});
  ASSERT_TRUE(human.enter());
  EXPECT_EQ(human.info(544, "model"), "Ann9");
}

TEST_F(ServerBots, AreRefusedWithAReason) {
  Lan& lan = start("sv_maxclients 2; map town");
  EXPECT_THAT(lan.type("addbot anne"), HasSubstr("did you mean Ann"));
  EXPECT_THAT(lan.type("bot_enable 0; addbot ann"), HasSubstr("bot_enable is 0"));
  EXPECT_THAT(lan.type("bot_enable 1; addbot; addbot; addbot"), HasSubstr("no slot is free"));
  EXPECT_EQ(slots(), "ff");
  EXPECT_NE(client(0).name, client(1).name);
}

TEST_F(ServerBots, EnterAfterTheirDelayOnTheirTeam) {
  Lan& lan = start("g_gametype 3; map town; addbot ann 4 blue 2000; addbot bob 4 blue; addbot bob; addbot bob 1 s");
  EXPECT_EQ(slots(), "-brs");
  EXPECT_THAT(lan.ask("getinfo").at(0), HasSubstr(R"(\clients\4\)"));
  lan.play(2100ms);
  EXPECT_EQ(slots(), "bbrs");
}

TEST_F(ServerBots, GiveTheirSlotToAHumanAndLeavePrivateOnesFree) {
  Lan& lan = start_on_floor("sv_maxclients 3; sv_privateClients 1; addbot; addbot");
  EXPECT_EQ(slots(), "-ff");
  std::list<BareClient> humans;
  for (const char* expected : {"-hf", "-hh"}) {
    EXPECT_TRUE(humans.emplace_back(lan).enter());
    EXPECT_EQ(slots(), expected);
  }
  EXPECT_THAT(BareClient(lan).error, HasSubstr("full"));
  const Vec3 origin = client(1).state.origin;
  lan.play(3s);
  EXPECT_LT(length(client(1).state.origin - origin), 64) << "nobody plays the human";
}

TEST_F(ServerBots, PlayOnOverRestartsAndMapsUntilKicked) {
  Lan& lan = start_on_floor("addbot; addbot; addbot");
  for (const char* command : {"", "map_restart 0", "map two"}) {
    lan.type(command);
    lan.play(200ms);
    EXPECT_EQ(slots(), "fff") << command;
    EXPECT_TRUE(moves(0)) << command;
  }
  lan.type("sv_timeout 1; clientkick 1");
  lan.play(3s);
  EXPECT_EQ(slots(), "f-f");
  lan.type("kick allbots");
  EXPECT_EQ(slots(), "");
  lan.type("addbot; devmap one");
  EXPECT_EQ(slots(), "");
}

TEST_F(ServerBots, FillTheServerOneEveryTenSecondsAndMakeWay) {
  Lan& lan = start("bot_minplayers 2; g_spSkill 3");
  for (const char* expected : {"f", "ff", "ff"}) {
    lan.play(10100ms);
    EXPECT_EQ(slots(), expected);
  }
  EXPECT_EQ(client(0).bot_skill, 3);
  BareClient human(lan);
  ASSERT_TRUE(human.enter());
  lan.play(10100ms);
  EXPECT_EQ(slots(), "-fh");
  lan.type("bot_minplayers 0");
  lan.play(10100ms);
  EXPECT_EQ(slots(), "-fh");
}

TEST_F(ServerBots, FillEachTeamAndLeaveItASlot) {
  Lan& lan = start("g_gametype 3; sv_maxclients 6; bot_minplayers 9; map town");
  lan.play(31s);
  EXPECT_EQ(slots(), "rbrb");
}

TEST_F(ServerBots, LeaveAPublicSlotFree) {
  Lan& lan = start("sv_maxclients 4; sv_privateClients 1; bot_minplayers 9; map town");
  lan.play(31s);
  EXPECT_EQ(slots(), "-ff");
}

TEST_F(ServerBots, DoNotPileUpAsSpectatorsWhereTheGameHasNoPlace) {
  Lan& lan = start("g_maxGameClients 1; bot_minplayers 4; map town");
  lan.play(31s);
  EXPECT_EQ(slots(), "f");
}

TEST_F(ServerBots, LearnTheMapOnAnotherThread) {
  Lan& lan = start_on_floor("addbot", {.bind = "127.0.0.1"});  // only then has the test's server threads
  const auto origin = [&] { return flat(lan.level().shared(lan.level().player(0)).origin); };
  const Vec3 start = origin();
  for (int tries = 0; tries < 2000 && origin() == start; ++tries) {
    std::this_thread::sleep_for(10ms);
    lan.play(50ms);
  }
  EXPECT_NE(origin(), start);
}

TEST_F(ServerBots, AreNotNeededToVerifyTheRecording) {
  Lan& lan = start_on_floor("addbot; addbot", {.record = folder_.files.file("bots.rec")});
  ASSERT_TRUE(moves(0));
  lan.play(5s);
  lan.type("quit");
  ASSERT_TRUE(lan.play_until([&] { return lan.server->stopped(); }));
  replay::Playback playback(replay::Recording::open(folder_.files.file("bots.rec")));
  playback.verify();
  while (playback.step()) {
  }
  EXPECT_EQ(playback.level().hash(), lan.level().hash());
}

TEST_F(LegacyBots, TakeAnyNameAndAreMarkedForClientsAndBrowsers) {
  Lan& lan = start("g_warmup 0; addbot Hans 3 axis; addbot Sam 3 allies; addbot");
  BareClient human(lan, {{"name", "Cy"}});
  ASSERT_TRUE(human.enter());
  human.type("score");
  EXPECT_EQ(human.info(689, "n") + human.info(689, "t") + human.info(690, "t"), "Hans12");
  EXPECT_EQ(human.info(689, "u"), "");
  EXPECT_EQ(human.info(692, "u"), "255");
  EXPECT_THAT(human.heard, testing::Contains(ContainsRegex("^sc0 .* 1 0 0 0 [0-9]+ 2 -1")));
  EXPECT_THAT(lan.ask("getinfo").at(0), AllOf(HasSubstr(R"(\clients\4\)"), HasSubstr(R"(\humans\1\)")));
  const std::string before = slots();
  lan.type("map beach");
  lan.play(1s);
  EXPECT_EQ(slots(), before);
}

TEST_F(LegacyBots, NeitherVoteNorHoldUpTheWarmUp) {
  Lan& lan = start("g_doWarmup 1; g_warmup 1; match_minplayers 4; map town");
  BareClient human(lan, {{"name", "Cy"}});
  ASSERT_TRUE(human.enter());
  human.type("team r");
  lan.type("addbot; addbot; addbot");
  human.type("callvote poll Lunch");
  lan.play(3s);
  EXPECT_TRUE(human.has_heard("Vote passed"));
  EXPECT_EQ(match_phase(lan.level()), MatchPhase::warm_up);
  human.type("ready");
  EXPECT_TRUE(lan.play_until([&] { return match_phase(lan.level()) == MatchPhase::playing; }));
  EXPECT_EQ(slots().size(), 4);
}

std::vector<std::string> bots_in(const std::string& text, std::vector<Diagnostic>& warnings) {
  std::vector<server::BotDefinition> bots;
  server::add_bot_definitions({"my.bot", text}, bots, warnings);
  std::vector<std::string> lines;
  lines.reserve(bots.size());
  for (const auto& bot : bots) lines.push_back(fmt::format("{}|{}|{}", bot.name, bot.shown_name(), bot.model));
  return lines;
}

TEST(BotFile, IsReadAsUsersSaveIt) {
  std::vector<Diagnostic> warnings;
  const std::vector<std::string> expected{"Ann|^1Red Ann|ann/red", "Bob|Bob|sarge/default"};
  EXPECT_EQ(bots_in(std::string(bot_file), warnings), expected);
  EXPECT_EQ(bots_in("\xEF\xBB\xBF{\r\nNAME\tAnn\r\n\r\nModel ann/red // b\r\nfunname \"^1Red Ann\"\r\n}\r\n"
                    "{\r\nmodel\r\nname Bob\r\n}\r\n{ name ann }",
                    warnings),
            expected);
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST(BotFile, NamesWhatItLeavesOut) {
  const auto warning_of = [](const std::string& text) {
    std::vector<Diagnostic> warnings;
    bots_in(text, warnings);
    return warnings.empty() ? "" : to_string(warnings.front());
  };
  EXPECT_THAT(warning_of("{ name a }\n{ name b\n"), AllOf(HasSubstr("my.bot:2"), HasSubstr("closing brace")));
  EXPECT_THAT(warning_of("\n\n{ model a }"), AllOf(HasSubstr("my.bot:3"), HasSubstr("without a name")));
  EXPECT_THAT(warning_of(std::string("\xFF\xFE{\0", 4)), HasSubstr("UTF-16"));
  std::string many;
  for (std::size_t i = 0; i <= server::BotDefinition::most; ++i) many += fmt::format("{{ name b{} }}\n", i);
  EXPECT_THAT(warning_of(many), HasSubstr("more than 1024 bots"));
}

}  // namespace
}  // namespace gentity::test
