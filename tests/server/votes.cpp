// OpenArena's votes on a server, and what is played next. tests/matches/votes.cpp compares them with the stock game's.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/settings.hpp"
#include "gentity/arena/match.hpp"
#include "lan.hpp"
#include "replay/playback.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class ArenaVotes : public testing::Test {
 protected:
  ArenaVotes() {
    for (const char* map : {"one", "two", "three", "missing"}) home_.write(fmt::format("maps/{}.bsp", map), "");
  }

  Lan& start(std::string_view commands, int players = 1, server::ServerOptions options = {}) {
    options.home = home_.path();
    Lan& lan = lan_.emplace(fmt::format("sv_floodProtect 0; g_maxVotes 99; {}", commands), std::move(options));
    voters_.clear();
    for (int i = 0; i < players; ++i) {
      voters_.push_back(&lan.join(fmt::format("^{0}P {0}", i + 1), {{"cl_guid", fmt::format("{:032}", i)}}));
    }
    return lan;
  }

  void say(int player, std::string_view command) { lan_->type(*voters_.at(player), command); }
  /// By a lone player. Returns once it has been carried out.
  void pass(std::string_view vote) {
    say(0, fmt::format("callvote {}", vote));
    lan_->play(3200ms);
  }
  std::string configstring(int index) { return std::string(outbox_of(lan_->level()).configstring(index)); }
  bool is_open() { return !configstring(8).empty(); }
  const arena::ArenaSettings& settings() { return arena::arena_settings(lan_->level()); }
  std::string map() { return lan_->level().map().name(); }
  std::string next_map() {
    lan_->type("endgamenow");
    lan_->play(100ms);
    return map();
  }

  ScratchFolder home_;
  std::optional<Lan> lan_;
  std::vector<Lan::Guest*> voters_;
};

TEST_F(ArenaVotes, EachKindDoesItsWorkAndTheRotationGoesOn) {
  Lan& lan = start("set nextmap \"map three\"");
  pass("TimeLimit 15");
  pass("fraglimit 0");
  pass("map TWO");
  EXPECT_EQ(std::tuple(map(), settings().time_limit, settings().frag_limit), std::tuple("two", 15, 0));
  pass("g_gametype 3");
  lan.play(5500ms);
  EXPECT_EQ(settings().game_type, 3);

  say(0, "team red");
  const std::uint64_t levels = lan.server->metrics().levels;
  pass("shuffle");
  lan.play(1s);
  EXPECT_EQ(lan.server->metrics().levels, levels + 1);
  pass("map_restart");
  EXPECT_EQ(lan.server->metrics().levels, levels + 1) << "it is counted down";
  lan.play(5500ms);
  EXPECT_EQ(lan.server->metrics().levels, levels + 2);
  pass("nextmap");
  EXPECT_EQ(map(), "three");
  lan.play(1s);
  pass("g_doWarmup 7");
  EXPECT_THAT(lan.type("g_doWarmup"), HasSubstr(R"(is:"1^7")"));
  EXPECT_EQ(lan.warnings, "");
}

TEST_F(ArenaVotes, NoTextOfAClientBecomesACommandOrAQuestion) {
  start("g_voteNames *; set nextmap \"\"; g_voteGametypes /0/4/; g_voteMinFraglimit 5", 4);
  for (const char* vote : {"map two;quit",
                           "map \"two\nquit\"",
                           "map ../two",
                           "map two three",
                           "map",
                           "timelimit 5;quit",
                           "timelimit 0",
                           "timelimit 1001",
                           "timelimit -5",
                           "timelimit 1e2",
                           "fraglimit 4",
                           "fraglimit 99999999999",
                           "clientkick -1",
                           "clientkick 9",
                           "clientkick 64",
                           "kick nobody",
                           "kick",
                           "g_gametype 0",
                           "g_gametype 2",
                           "g_gametype 3",
                           "g_doWarmup yes",
                           "custom quit",
                           "shuffle",
                           "nextmap",
                           "quit",
                           "rconPassword x",
                           ""}) {
    voters_[0]->heard.clear();
    say(0, fmt::format("callvote {}", vote));
    EXPECT_EQ(configstring(9), "") << vote;
    EXPECT_THAT(voters_[0]->heard, Contains(testing::StartsWith("print"))) << vote;
  }
  say(0, "callvote map_restart ;quit");
  EXPECT_EQ(configstring(9), "Restart the map?");
}

TEST_F(ArenaVotes, TheOperatorChoosesWhatMayBeCalledAndHowOften) {
  Lan& lan = start("g_voteNames /map/FragLimit/clientkick/; g_maxVotes 1", 4);
  EXPECT_THAT(lan.ask("getstatus").at(0), AllOf(HasSubstr(R"(\voteflags\148\)"), HasSubstr(R"(\g_allowVote\1\)")));
  say(0, "callvote timelimit 5");
  say(3, "team spectator");
  say(3, "callvote fraglimit 5");
  EXPECT_FALSE(is_open());
  say(0, "callvote fraglimit 5");
  say(1, "callvote fraglimit 6");
  say(3, "vote yes");
  EXPECT_EQ(std::tuple(is_open(), configstring(9), configstring(10)),
            std::tuple(true, "Change the fraglimit to 5?", "1"));
  say(1, "vote no");
  say(0, "callvote fraglimit 5");
  lan.type("g_allowVote 0");
  say(1, "callvote fraglimit 5");
  EXPECT_FALSE(is_open());
  lan.type("g_allowVote 1");
  say(1, "callvote fraglimit 7");
  say(2, "vote 1");
  lan.play(3200ms);
  EXPECT_EQ(settings().frag_limit, 7);
}

TEST_F(ArenaVotes, OneThatRunsOutOfTimeFailsUnlessVotingIsLight) {
  for (const int dmflags : {0, 512}) {
    Lan& lan = start(fmt::format("dmflags {}", dmflags), 2);
    say(0, "callvote timelimit 5");
    lan.play(29s);
    EXPECT_TRUE(is_open());
    lan.play(4500ms);
    EXPECT_FALSE(is_open());
    EXPECT_EQ(settings().time_limit, dmflags != 0 ? 5 : 0);
  }
}

TEST_F(ArenaVotes, AKickIsForTheConnectionAndMayBan) {
  Lan& lan = start("g_voteBan 10; sv_maxclients 3", 3);
  say(0, "callvote kick \"p 3\"");
  say(1, "vote yes");
  say(2, "disconnect");
  voters_[2]->is_silent = true;
  voters_[2] = &lan.join("Heir", {{"cl_guid", std::string(32, 'F')}});
  ASSERT_EQ(lan.player(*voters_[2]).slot, 2);
  lan.play(4s);
  EXPECT_EQ(voters_[2]->client.error(), "");

  say(0, "callvote clientkick 2");
  say(1, "vote yes");
  lan.play(3200ms);
  EXPECT_THAT(voters_[2]->client.error(), HasSubstr("kicked: by a vote"));
  EXPECT_THAT(lan.join("Heir", {{"cl_guid", std::string(32, 'F')}}).client.error(), HasSubstr("by a vote"));
  EXPECT_THAT(home_.read("admin.dat"), HasSubstr("name    = Heir"));
}

TEST_F(ArenaVotes, TheMenuPagesThroughTheMapsThatMayBeVotedFor) {
  std::string list = "\xEF\xBB\xBF// ours\r\nTWO absent two\r\n";
  for (char letter = 'a'; letter <= 'j'; ++letter) {
    home_.write(fmt::format("maps/{}.bsp", letter), "");
    list += fmt::format("{}\r\n", letter);
  }
  home_.write("VoteMaps.cfg", list);
  Lan& lan = start("");
  const auto page = [&](std::string_view number) {
    voters_[0]->heard.clear();
    say(0, fmt::format("getmappage {}", number));
    return voters_[0]->heard;
  };
  for (const char* first : {"0", "2", "-1"}) EXPECT_THAT(page(first), Contains("mappage 0 two a b c d e f g h i"));
  EXPECT_THAT(page("1"), Contains("mappage 1 j"));
  EXPECT_THAT(lan.warnings, HasSubstr("lists maps that are not installed: 'absent'"));
  pass("map three");
  EXPECT_EQ(map(), "one");

  home_.write("none.cfg", "");
  lan.type("g_votemapsfile none.cfg");
  EXPECT_THAT(page("0"), Contains("mappage -1"));
}

TEST_F(ArenaVotes, ACustomOneRunsTheOperatorsLineWhichNoRecordingHolds) {
  home_.write(
      "votecustom.cfg",
      "{\r\nvotecommand \"Fast\"\r\ndisplayname \"Run; faster?\"\r\ncommand \"g_speed 500; rconPassword hush\"\r\n}\r\n"
      "{\nvotecommand slow\ncommand g_speed 100\n}\n{\nvotecommand plain\ncommand \"g_password hush\"\n}\n");
  Lan& lan = start("g_voteNames /custom/", 1, {.record = home_.file("game.rec")});
  lan.play(200ms);
  EXPECT_THAT(voters_[0]->heard, Contains("customvotes Fast plain"));
  EXPECT_THAT(lan.warnings, HasSubstr("votecustom.cfg:6: the vote is left out: '100'"));
  pass("custom fast");
  EXPECT_EQ(configstring(9), "Run faster?");
  EXPECT_THAT(lan.type("g_speed; rconPassword"), AllOf(HasSubstr("500"), HasSubstr("hush")));
  pass("custom plain");
  EXPECT_THAT(voters_[0]->heard, Not(Contains(HasSubstr("hush"))));

  lan.type("quit");
  ASSERT_TRUE(lan.play_until([&] { return lan.server->stopped(); }));
  replay::Playback playback(replay::Recording::open(home_.file("game.rec")));
  playback.verify();
  while (playback.step()) {
  }
  EXPECT_FALSE(playback.difference());
  EXPECT_EQ(playback.level().hash(), lan.level().hash());
}

TEST_F(ArenaVotes, AModThatUsesUpTheServersCallsCostsOnlyTheVote) {
  const std::string mod = home_.write("greedy.lua", R"(mod.on("command", function(player)
    for _ = 1, 5000 do pcall(server.ping, player) end
  end))");
  Lan& lan = start("", 1, {.mod_files = {mod}});
  say(0, "callvote timelimit 5");
  say(0, "callvote fraglimit 5");
  lan.play(3200ms);
  EXPECT_EQ(std::pair(settings().time_limit, settings().frag_limit), std::pair(0, 5));
  EXPECT_THAT(lan.warnings, HasSubstr("a passed vote is not carried out"));
}

TEST_F(ArenaVotes, ATeamElectsOnlyItsOwnMember) {
  Lan& lan = start("g_gametype 3; g_teamAutoJoin 1; g_maxVotes 1", 4);
  say(0, "callteamvote leader 1");
  EXPECT_EQ(configstring(15), "");
  say(0, "callteamvote leader P 3");
  say(1, "teamvote yes");
  EXPECT_EQ(std::tuple(configstring(15), configstring(17)), std::tuple("leader 2", "1"));
  say(2, "teamvote Y");
  EXPECT_EQ(arena::team_leader(lan.level(), Team::blue), lan.player(*voters_[2]));
  say(0, "callteamvote leader");
  EXPECT_EQ(configstring(13), "") << "g_maxVotes holds for these too";
}

TEST_F(ArenaVotes, ThePoolGivesAnotherMapThatLoads) {
  home_.write("maps_tdm.cfg", "one missing absent\r\nTwo");
  home_.write("pool.cfg.org", "three");
  Lan& lan = start("g_gametype 3; g_autonextmap 1; set nextmap \"\"");
  for (const char* expected : {"two", "one", "two"}) EXPECT_EQ(next_map(), expected);
  lan.type(R"(g_mappools "0\x.cfg\3\pool.cfg")");
  lan.play(1s);
  say(0, "team red");
  pass("nextmap");
  EXPECT_EQ(map(), "three");

  lan.type(R"(g_mappools "3\none.cfg"; set nextmap "map one")");
  EXPECT_EQ(next_map(), "one");
  EXPECT_THAT(lan.warnings, HasSubstr("g_autonextmap picks no map: there is no file 'none.cfg'"));
}

TEST_F(ArenaVotes, ARotationInD1TakesOverFromAPlainMap) {
  Lan& lan = start(R"(set d1 "map two; set nextmap vstr d2"; set d2 "map three"; map one)", 0);
  for (const char* expected : {"two", "three", "two"}) EXPECT_EQ(next_map(), expected);
  EXPECT_EQ(lan.warnings, "");
}

}  // namespace
}  // namespace gentity::test
