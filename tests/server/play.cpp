// What clients meet: the handshake, the game, changes of map, and the limits on what they can do.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <sstream>

#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/level_state.hpp"
#include "games/arena/match.hpp"
#include "gentity/game_type.hpp"
#include "lan.hpp"
#include "net/q3/connectionless.hpp"
#include "net/q3/text.hpp"
#include "support/outside.hpp"
#include "tools/load/random_input.hpp"

namespace gentity::test {
namespace {

namespace oa = net::oa;
namespace q3 = net::q3;
using Phase = load::HeadlessClient::Phase;
using testing::AllOf;
using testing::Contains;
using testing::ContainsRegex;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::MatchesRegex;
using testing::Not;
using testing::StartsWith;

std::vector<std::string> heard_of(const Lan::Guest& guest, std::string_view verb) {
  std::vector<std::string> found;
  std::ranges::copy_if(guest.heard, std::back_inserter(found),
                       [&](const std::string& text) { return text.starts_with(std::string(verb) + ' '); });
  return found;
}

std::string info_of(const Lan::Guest& guest, int configstring, std::string_view key) {
  return std::string(q3::info_value(q3::read_info(guest.client.gamestate().configstrings.at(configstring)), key));
}

std::string connect_text(std::string_view challenge, int protocol = 71) {
  return fmt::format(R"(connect "\protocol\{}\qport\7\challenge\{}\name\Zed")", protocol, challenge);
}

std::string challenge_for(Lan& lan, const net::q3::Address& from) {
  return q3::split_command(lan.ask("getchallenge 5", from).at(0)).at(1);
}

TEST(Server, AClientJoinsRunsAndLeavesWithTheStockLinesInTheLog) {
  Lan lan("sv_hostname Den; g_motd Hello");
  Lan::Guest& ann = lan.join("Ann");
  ASSERT_EQ(ann.client.phase(), Phase::playing);
  EXPECT_EQ(info_of(ann, 0, "sv_hostname"), "Den");
  EXPECT_EQ(info_of(ann, 0, "fraglimit"), "20");
  EXPECT_EQ(info_of(ann, 1, "pmove_float"), "1");
  EXPECT_EQ(ann.client.gamestate().configstrings.at(4), "Hello");

  const float start = lan.state(ann).origin.x;
  ann.keys.forward = 127;
  lan.play(1s);
  EXPECT_NEAR(ann.client.snapshot()->player.get_real(oa::PlayerField::origin_x) - start, 290, 30);

  lan.type(ann, "disconnect");
  EXPECT_FALSE(lan.player(ann));
  EXPECT_THAT(lan.notes, ContainsRegex("  0:00 -+\n  0:00 InitGame: [^\n]*mapname.one.*"
                                       "  0:00 ClientUserinfoChanged: 0 n.Ann[^\n]*\n  0:00 ClientConnect: 0\n"
                                       "  0:00 Playerstore: [^\n]*\n"
                                       "  0:00 ClientBegin: 0\n.*Kill: 1022 0 20: <world> killed Ann by MOD_SUICIDE\n.*"
                                       "  0:01 ClientDisconnect: 0\n"));
  EXPECT_EQ(lan.warnings, "");
}

TEST(Server, AChallengeIsGoodOnlyForItsAddressItsServerAndAWhile) {
  Lan lan;
  const net::q3::Address caller = Lan::address(50, 1000);
  const std::string challenge = challenge_for(lan, caller);
  const auto refused = ElementsAre("print\nNo or bad challenge for your address.\n");
  EXPECT_THAT(lan.ask(connect_text(challenge), Lan::address(50, 1001)), refused);
  EXPECT_THAT(lan.ask(connect_text(challenge), Lan::address(51, 1000)), refused);
  EXPECT_THAT(Lan().ask(connect_text(challenge), caller), refused);
  EXPECT_THAT(lan.ask(connect_text(challenge, 68), caller), ElementsAre(HasSubstr("version 71 (yours is 68)")));

  EXPECT_THAT(lan.ask(connect_text(challenge), caller), ElementsAre("connectResponse " + challenge));
  EXPECT_THAT(lan.ask(connect_text(challenge), caller), ElementsAre("connectResponse " + challenge)) << "a repeat";
  EXPECT_EQ(lan.server->metrics().clients, 1);
  lan.play(121s);
  EXPECT_EQ(lan.server->metrics().clients, 0) << "it never spoke";
  EXPECT_THAT(lan.ask(connect_text(challenge), caller), refused);
}

TEST(Server, PasswordsOpenTheServerAndItsPrivateSlots) {
  Lan lan("sv_maxclients 2; sv_privateClients 1; sv_privatePassword vip; g_password door");
  Lan::Guest& stranger = lan.join("Stranger", {{"password", "doo"}});
  EXPECT_EQ(stranger.client.error(), "Invalid password");
  const Lan::Guest& ann = lan.join("Ann", {{"password", "door"}});
  EXPECT_EQ(ann.client.gamestate().client, 1);
  EXPECT_EQ(lan.join("Bob", {{"password", "door"}}).client.error(), "Server is full");
  EXPECT_EQ(lan.join("Cy", {{"password", "vip"}}).client.phase(), Phase::playing);
  EXPECT_THAT(lan.ask("getinfo").at(0),
              AllOf(HasSubstr(R"(\clients\1\)"), HasSubstr(R"(\sv_maxclients\1\)"), HasSubstr(R"(\g_needpass\1\)")));
  EXPECT_THAT(lan.type("dumpuser Ann") + lan.ask("getstatus").at(0) + lan.notes, Not(HasSubstr("door")));
}

TEST(Server, AnswersQueriesOverIpv4AndIpv6) {
  Lan lan("sv_hostname Den; sets Admin me");
  lan.join("^1Ann");
  EXPECT_THAT(lan.ask("getinfo tok"), ElementsAre(StartsWith("infoResponse\n\\challenge\\tok\\protocol\\71\\")));
  EXPECT_THAT(lan.ask("getstatus\n", net::q3::Address::parse("2001:db8::1", 1)),
              ElementsAre(MatchesRegex("statusResponse\n.mapname.one[^\n]*Admin.me\n0 [0-9]+ \"\\^1Ann\"\n")));
  EXPECT_THAT(lan.ask("getinfo " + std::string(129, 'x')), IsEmpty());
  EXPECT_THAT(lan.ask(R"(getinfo a\mapname\b)").at(0), HasSubstr(R"(\challenge\amapnameb\)"));
}

TEST(Server, QueriesAreLimitedForEachSourceAndForAllButLockNobodyOut) {
  Lan lan;
  const auto answers = [&](int count, const std::function<net::q3::Address(int)>& source) {
    std::size_t sum = 0;
    for (int i = 0; i < count; ++i) sum += lan.ask("getinfo", source(i)).size();
    return sum;
  };
  EXPECT_EQ(answers(50, [](int i) { return Lan::address(9, i); }), 10);
  EXPECT_EQ(answers(50, [](int i) { return net::q3::Address::parse(fmt::format("2001:db8::{}", i), 1); }), 10)
      << "one /64";
  lan.play(3s);
  EXPECT_EQ(answers(50, [](int i) { return Lan::address(9, i); }), 3);
  EXPECT_LE(answers(20'000, [](int i) { return net::q3::Address::parse(fmt::format("2001:db8:{:x}::", i), 1); }), 200);
  EXPECT_EQ(lan.join("Ann").client.phase(), Phase::playing);
}

TEST(Server, RconIsOffWithoutAPasswordAndStopsListeningToAGuesser) {
  Lan lan;
  EXPECT_THAT(lan.ask(R"(rcon "" status)"), ElementsAre("print\nNo rconpassword set on the server.\n"));
  lan.type("rconpassword sesame");
  EXPECT_THAT(lan.ask("rcon sesam status"), ElementsAre("print\nBad rconpassword.\n"));
  for (int i = 0; i < 30; ++i) EXPECT_THAT(lan.ask("rcon sesame status"), ElementsAre(StartsWith("print\nmap: one\n")));
  EXPECT_THAT(lan.ask("rcon sesame say a; quit"), ElementsAre("print\nconsole: a; quit\n"));

  for (int i = 0; i < 10; ++i) lan.ask("rcon guess status");
  EXPECT_THAT(lan.ask("rcon sesame status"), IsEmpty());
  EXPECT_THAT(lan.ask("rcon sesame status", Lan::address(201)), Not(IsEmpty()));
  EXPECT_THAT(lan.notes, Not(HasSubstr("sesame")));
}

TEST(Server, ALongRconAnswerComesInWholeLinesAndHasAnEnd) {
  Lan lan("rconpassword pw");
  for (int i = 0; i < 3000; ++i) lan.level().spawn("info_notnull");
  const std::vector<std::string> parts = lan.ask("rcon pw entitylist");
  EXPECT_THAT(parts, Each(AllOf(testing::SizeIs(testing::Le(1006)), testing::EndsWith("\n"))));
  EXPECT_THAT(parts.back(), HasSubstr("too long"));
}

TEST(Server, ASilentClientTimesOutAndOneThatChangesPortDoesNot) {
  Lan lan("sv_timeout 5");
  Lan::Guest& ann = lan.join("Ann");
  Lan::Guest& bob = lan.join("Bob");
  ann.is_silent = true;
  bob.address.port = 1234;
  lan.play(6s);
  EXPECT_FALSE(lan.player(ann));
  EXPECT_THAT(bob.heard, Contains("print \"Ann^7 timed out\n\""));
  const std::uint64_t snapshots = bob.client.stats().snapshots;
  lan.play(1s);
  EXPECT_EQ(bob.client.stats().snapshots, snapshots + 20) << "at the new port";
}

TEST(Server, AClientWhoseClockRunsFastMovesNoFaster) {
  Lan lan;
  Lan::Guest& cheat = lan.join("Cheat");
  lan.level().apply(input::Place{0, {-1900, 1000, 24.125F}});
  cheat.keys.forward = 127;
  for (Time ahead{}; ahead < 40s; ahead += 10 * Lan::tick) {
    cheat.client.move(cheat.keys, lan.now + ahead);
    lan.play(Lan::tick);
  }
  // 4 s have passed, and a client may be 200 ms ahead.
  EXPECT_THAT(lan.state(cheat).origin.x + 1900, AllOf(testing::Gt(1000), testing::Lt(320 * 4.25)));
}

TEST(Server, ChatIsLimitedWithOrWithoutFloodProtection) {
  for (const auto& [setting, most] : {std::pair("1", 5), std::pair("0", 45)}) {
    Lan lan(fmt::format("sv_floodProtect {}", setting));
    Lan::Guest& ann = lan.join("Ann");
    const Lan::Guest& bob = lan.join("Bob");
    for (int i = 0; i < 500; ++i) ann.client.send_command("say spam");
    lan.play(3s);
    EXPECT_THAT(heard_of(bob, "chat").size(), AllOf(testing::Gt(most / 2), testing::Le(most)));
    EXPECT_EQ(bob.client.phase(), Phase::playing);
  }
}

TEST(Server, NoClientsTextEndsALineOrAnArgument) {
  Lan lan("sv_floodProtect 0");
  const Lan::Guest& ann = lan.join("Ann");
  Lan::Guest& eve = lan.join("Eve");
  lan.type(eve, "say \"hi\n  0:01 Kill: 0 1 2: x\r\x1b[2J\" \"; quit\"");
  lan.type(eve, "userinfo \"\\name\\a\nb;c\\model\\../../x\n\\color1\\1\n\\cl_guid\\\nExit:\"");
  lan.type(eve, "\"zap\n\"\" x");
  EXPECT_THAT(heard_of(ann, "chat"), ElementsAre("chat \"Eve^7\x19: ^2hi   0:01 Kill: 0 1 2: x  [2J ; quit\""));
  EXPECT_EQ(ann.client.gamestate().configstrings.at(545), R"(n\abc\t\0\model\sarge\hmodel\sarge\c1\\c2\\hc\100)");
  EXPECT_THAT(lan.notes, Not(ContainsRegex("\n *[0-9:]* *(Kill|Exit)|\x1b|\r")));
}

TEST(Server, SeededGarbageHarmsNobodyElse) {
  Lan lan("sv_floodProtect 0; sv_cheats 1; g_gametype 4; g_teamAutoJoin 1; rconpassword pw; fraglimit 0");
  const Lan::Guest& ann = lan.join("Ann");
  Lan::Guest& eve = lan.join("Eve");
  Lan::Guest& forger = lan.join("Forger");
  Random random(7);
  const auto noise = [&](std::size_t most) {
    constexpr std::string_view spice = "\"\\\n\r;%^/* -09\x19\xff";
    std::string text(random.pick(most), ' ');
    for (char& c : text) c = random.pick(2) == 0 ? spice[random.pick(spice.size())] : static_cast<char>(random.next());
    return text;
  };
  constexpr auto verbs =
      std::to_array<std::string_view>({"say ", "say_team ", "tell ", "tell 0 ", "team ", "follow ", "give ",
                                       "give quad", "setviewpos 1e5 -9 ", "kill ", "setviewpos ", "noclip ", "score ",
                                       "userinfo \"\\name\\", "userinfo \"\\handicap\\", "userinfo \"\\snaps\\", ""});
  constexpr auto queries =
      std::to_array<std::string_view>({"getinfo ", "getstatus ", "getchallenge ", "connect ", "rcon ", ""});

  for (int round = 0; round < 1500; ++round) {
    eve.client.send_command(std::string(verbs.at(random.pick(verbs.size()))) + noise(round % 10 == 0 ? 1000 : 12));
    const auto any = [&] { return static_cast<std::uint16_t>(random.next()); };
    eve.keys = {.angles = {any(), any(), any()},
                .buttons = any(),
                .weapon = static_cast<std::uint8_t>(any()),
                .forward = static_cast<std::int8_t>(any()),
                .right = static_cast<std::int8_t>(any()),
                .up = static_cast<std::int8_t>(any())};

    const std::string query = std::string(queries.at(random.pick(queries.size()))) + noise(200);
    lan.server->receive(Lan::address(100 + round % 100), "\xff\xff\xff\xff" + query, lan.now);
    lan.ask(query, Lan::address(100 + round % 100));
    lan.server->receive(forger.address, noise(1400), lan.now);
    // A real datagram, made new by its sequence number and damaged.
    std::string damaged = forger.last_datagram;
    damaged[1] = static_cast<char>(damaged[1] + 1);
    damaged[random.pick(damaged.size())] = static_cast<char>(random.next());
    lan.server->receive(forger.address, damaged, lan.now);
    lan.play(Lan::tick);
  }
  EXPECT_EQ(ann.client.phase(), Phase::playing) << ann.client.error();
  EXPECT_GT(heard_of(ann, "chat").size(), 10);
  for (const std::string& command : ann.heard) {
    const std::vector<std::string> words = q3::split_command(command);
    const bool has_text = words[0] == "print" || words[0].ends_with("chat") || words[0] == "cp";
    if (!has_text && words[0] != "cs") continue;
    EXPECT_EQ(words.size(), has_text ? 2 : 3) << printable(command);
  }
  std::istringstream notes(lan.notes);
  for (std::string line; std::getline(notes, line);) {
    ASSERT_EQ(printable(line), line);
    ASSERT_THAT(line, ContainsRegex("^( +[0-9]+:[0-9][0-9] (-+$|[A-Za-z]+:)|Client [0-9]|Bad rcon|Cheats)"));
  }
}

TEST(Server, ScoresComeOnRequestAndOnDeathAndFitACommandWithSixtyFourPlayers) {
  Lan lan("sv_maxclients 64; g_gametype 3; g_teamAutoJoin 1");
  for (int i = 0; i < max_clients - 1; ++i) lan.add({{"name", std::string(35, 'W')}});
  Lan::Guest& last = lan.join("Last", {{"teamoverlay", "1"}});
  lan.play(1s);
  ASSERT_EQ(lan.server->metrics().clients, 64);
  EXPECT_THAT(heard_of(last, "scores"), IsEmpty());
  lan.type(last, "kill");
  lan.type(last, "score");
  lan.play(1s);
  ASSERT_EQ(heard_of(last, "scores").size(), 2);

  const std::vector<std::string> scores = q3::split_command(heard_of(last, "scores").back());
  const int rows = leading_int(scores.at(1));
  EXPECT_GE(rows, 25);
  ASSERT_EQ(scores.size(), 5 + 15 * rows);
  EXPECT_EQ(scores.at(5 + 15 * (rows - 1)), "63") << "the reader's own row";
  const std::vector<std::string> mates = q3::split_command(heard_of(last, "tinfo").at(0));
  EXPECT_EQ(mates.at(1), "32");
  EXPECT_EQ(mates.size(), 2 + 6 * 32);
}

TEST(Server, TeamsOutlastARestartAndAChangeOfMapButNotOfGameType) {
  Lan lan("g_gametype 3");
  Lan::Guest& ann = lan.join("Ann");
  const Lan::Guest& bob = lan.join("Bob");
  lan.type(ann, "team red");
  const auto teams_after = [&](std::string_view command) {
    EXPECT_THAT(lan.type(command), Not(HasSubstr("error")));
    lan.play(1s);
    return std::pair(lan.state(ann).standing.team, lan.state(bob).standing.team);
  };
  EXPECT_EQ(teams_after("map_restart 0"), std::pair(Team::red, Team::spectator));
  EXPECT_EQ(ann.client.stats().gamestates, 1);
  EXPECT_THAT(ann.heard, Contains("map_restart"));
  EXPECT_EQ(teams_after("map two"), std::pair(Team::red, Team::spectator));
  EXPECT_EQ(info_of(ann, 0, "mapname"), "two");
  EXPECT_EQ(teams_after("g_gametype 0; sv_maxclients 1; map_restart 0"), std::pair(Team::free, Team::free));
  EXPECT_EQ(ann.client.stats().gamestates, 3);
  EXPECT_EQ(info_of(ann, 0, "sv_maxclients"), "2") << "nobody loses a slot";
}

TEST(Server, ARotationChoosesAModsGameTypeWhichClientsSeeAsAStockOne) {
  const ScratchFolder folder;
  const std::string mod = folder.write("duo.lua", R"(
    mod.setting("rounds", 3)
    mod.game_type { number = 20, name = "duo", teams = true, limit = "rounds" }
    mod.console("win", function() match.finish("nobody") end))");
  Lan lan(R"(map one; set nextmap "g_gametype 20; map two")", {.mod_files = {mod}});
  Lan::Guest& ann = lan.join("Ann");
  EXPECT_THAT(lan.type("g_gametype 21"), HasSubstr("or 20 (duo)"));
  lan.type("win");
  lan.play(2s);
  ann.keys.buttons = button::attack;
  ASSERT_TRUE(lan.play_until([&] { return info_of(ann, 0, "mapname") == "two"; }));
  EXPECT_EQ(game_type(lan.level()).name, "duo");
  EXPECT_EQ(info_of(ann, 0, "g_gametype"), "3");
  EXPECT_EQ(info_of(ann, 0, "fraglimit"), "3");
  EXPECT_THAT(lan.ask("getinfo"), Contains(HasSubstr(R"(\gametype\3\)")));
}

TEST(Server, AMapThatCannotBePlayedLeavesTheGameRunning) {
  Lan lan;
  const Lan::Guest& ann = lan.join("Ann");
  EXPECT_EQ(lan.type("devmap missing"), "error: missing: no such map\n");
  EXPECT_THAT(lan.type("map et"), HasSubstr("is another game's map"));
  EXPECT_THAT(lan.type("g_gametype 13"), HasSubstr("no such game type"));
  const std::uint64_t snapshots = ann.client.stats().snapshots;
  lan.play(1s);
  EXPECT_EQ(ann.client.stats().snapshots, snapshots + 20);
  EXPECT_EQ(lan.server->metrics().levels, 1);
  EXPECT_FALSE(arena::arena_settings(lan.level()).cheats);
}

TEST(Server, TheRotationFollowsAMatchAndPassesOverAMissingMap) {
  Lan lan(R"(fraglimit 1; set d2 "map missing; set nextmap vstr d3"; set d3 "map three"; set nextmap "vstr d2")");
  Lan::Guest& ann = lan.join("Ann");
  Lan::Guest& bob = lan.join("Bob");
  const auto finish_match = [&] {
    const std::uint64_t levels = lan.server->metrics().levels;
    lan.type(bob, "kill");
    lan.play(2s);
    ann.keys.buttons = bob.keys.buttons = button::attack;
    EXPECT_TRUE(lan.play_until([&] { return lan.server->metrics().levels > levels; }));
    ann.keys.buttons = bob.keys.buttons = 0;
    lan.play(1s);
  };
  finish_match();
  EXPECT_THAT(ann.heard, Contains("print \"Ann^7 hit the fraglimit.\n\""));
  EXPECT_THAT(heard_of(ann, "scores"), ElementsAre(StartsWith("scores 2 0 0 7000 0 1 ")));
  EXPECT_THAT(lan.notes, ContainsRegex("Exit: Fraglimit hit.\n[ 0-9:]+score: 1  ping: [0-9]+  client: 0 Ann\n"
                                       "[ 0-9:]+score: 0  ping: [0-9]+  client: 1 Bob\n[ 0-9:]+ShutdownGame:\n"));
  EXPECT_EQ(lan.warnings, "error: missing: no such map\n");
  EXPECT_EQ(info_of(ann, 0, "mapname"), "three");

  finish_match();
  EXPECT_EQ(ann.client.stats().gamestates, 2) << "with no next map, it is a restart";
  EXPECT_EQ(lan.state(ann).standing.score, 0);
}

TEST(Server, CheatsLastForADevmap) {
  Lan lan;
  Lan::Guest& ann = lan.join("Ann");
  const auto may_cheat_after = [&](std::string_view command) {
    lan.type(command);
    lan.play(1s);
    lan.type(ann, "god");
    EXPECT_EQ(info_of(ann, 1, "sv_cheats") == "1", lan.level().has(lan.player(ann), Trait::god));
    return lan.level().has(lan.player(ann), Trait::god);
  };
  EXPECT_FALSE(may_cheat_after("echo"));
  EXPECT_TRUE(may_cheat_after("devmap one"));
  EXPECT_TRUE(may_cheat_after("map_restart 0"));
  EXPECT_FALSE(may_cheat_after("map one"));
  EXPECT_TRUE(may_cheat_after("sv_cheats 1"));
}

TEST(Server, PlayGoesOnPastTwentyFiveDaysOfLevelTime) {
  Lan lan("", {.start_time = Time(INT32_MAX) - 2s});
  Lan::Guest& ann = lan.join("Ann");
  ann.keys.forward = 127;
  const auto runs_with_a_usable_clock = [&] {
    lan.level().apply(input::Place{0, {-1900, 1000, 24.125F}});
    const std::int32_t before = ann.client.snapshot()->time;
    lan.play(4s);
    EXPECT_GT(before, 0);
    EXPECT_EQ(ann.client.snapshot()->time - before, 4000);
    EXPECT_NEAR(lan.state(ann).origin.x + 1900, 1250, 40);
  };
  runs_with_a_usable_clock();
  ASSERT_GT(lan.level().now(), Time(INT32_MAX));
  lan.type("map_restart 0");
  lan.play(1s);
  runs_with_a_usable_clock();
}

TEST(Server, WhenTheWiresClockRunsOutClientsLoadAgainAndKeepTheirPlayers) {
  Lan lan;
  Lan::Guest& ann = lan.join("Ann");
  const Entity player = lan.player(ann);
  // Playing 21 days would take too long.
  level_state(lan.level()).clock.now = Time(0x70000000) - 1s;
  lan.play(3s);
  EXPECT_EQ(ann.client.stats().gamestates, 2);
  EXPECT_EQ(lan.player(ann), player);
  EXPECT_LT(ann.client.snapshot()->time, 5000);

  const float start = lan.state(ann).origin.x;
  ann.keys.forward = 127;
  lan.play(1s);
  EXPECT_NEAR(lan.state(ann).origin.x - start, 290, 40);
}

TEST(Server, AfterAStallItCatchesUpOnlyHalfASecond) {
  Lan lan;
  const Lan::Guest& ann = lan.join("Ann");
  const Time before = lan.level().now();
  const std::uint64_t snapshots = ann.client.stats().snapshots;
  lan.server->advance(lan.now += 60s);
  EXPECT_LE(lan.level().now() - before, 600ms);
  EXPECT_EQ(ann.client.stats().snapshots, snapshots + 1);
  EXPECT_GT(lan.server->metrics().skipped_frames, 1000);
}

TEST(Server, FramesThatComeTooLateToBeSentShowInTheMetricsAndTheLog) {
  Lan lan;
  lan.join("Ann");
  const server::Metrics before = lan.server->metrics();
  for (int i = 0; i < 100; ++i) lan.server->advance(lan.now += 100ms);
  const server::Metrics after = lan.server->metrics();
  EXPECT_EQ(after.frames - before.frames, 200);
  EXPECT_EQ(after.late_frames, 100);
  EXPECT_EQ(after.skipped_frames, 0);
  EXPECT_EQ(after.snapshots - before.snapshots, 100);
  EXPECT_THAT(to_prometheus(after),
              AllOf(HasSubstr("\ngentity_overloaded 1\n"), HasSubstr("_frames_late_total 100\n")));
  EXPECT_THAT(lan.warnings, MatchesRegex("warning: the server is overloaded: clients get 1[01].[0-9] of 20 [^\n]*\n"));
  EXPECT_THAT(lan.notes, HasSubstr("Info: the server is overloaded"));

  lan.play(5s);
  EXPECT_EQ(lan.server->metrics().overloaded, 0);
  EXPECT_THAT(lan.notes, HasSubstr("Info: the server keeps up"));
}

TEST(Server, ASlowChangeOfMapIsNoOverload) {
  Lan lan;
  lan.play(1s);
  lan.type("map two");
  lan.server->advance(lan.now += 3s);
  lan.play(5s);
  EXPECT_EQ(lan.warnings, "");
}

TEST(Server, AClientsRateAndSnapsAreRespected) {
  Lan lan("sv_maxclients 64; sv_maxRate 2000");
  const Lan::Guest& ann = lan.join("Ann");
  const Lan::Guest& bob = lan.join("Bob", {{"snaps", "5"}});
  for (int i = 0; i < 20; ++i) lan.add().keys = load::RandomInput(i).next_command({});
  lan.play(1s);
  const load::ClientStats anns = ann.client.stats();
  const load::ClientStats bobs = bob.client.stats();
  lan.play(3s);
  EXPECT_THAT(ann.client.stats().bytes_received - anns.bytes_received, AllOf(testing::Gt(3000), testing::Lt(6600)));
  EXPECT_LE(bob.client.stats().snapshots - bobs.snapshots, 15);
  EXPECT_GT(lan.server->metrics().snapshots_held_back, 0);
}

TEST(Server, TellsItsClientsWhenItStops) {
  Lan lan;
  const Lan::Guest& ann = lan.join("Ann");
  lan.type("quit");
  lan.play(600ms);
  EXPECT_TRUE(lan.server->stopped());
  EXPECT_EQ(ann.client.error(), "Server quit");
  EXPECT_THAT(lan.notes, ContainsRegex("ClientDisconnect: 0\n[ 0-9:]+ShutdownGame:\n[ 0-9:]+-+\n$"));
}

}  // namespace
}  // namespace gentity::test
