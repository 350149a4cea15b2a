// Who is kept out or kept quiet, and that the files which say so outlast the server.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "bare_client.hpp"
#include "server/bans/address_range.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr std::string_view stock_admin_file =
    "// ours\r\n[level]\r\nlevel   = 5\r\nname    = Boss\r\nflags   = *\r\n\r\n"
    "[ban]\r\nname    = Mal\r\nguid    = EEEEEEEEEEEEEEEEEEEEEEEEEEEEEEEE\r\nip      = 192.0.2.1\r\nreason  = aim "
    "bot\r\n"
    "made    = 01/02/20 03:04:05\r\nexpires = 0\r\nbanner  = Boss\r\n\r\n"
    "[warning]\r\nname    = Cy\r\nip      = 192.0.2.11\r\nwarning = camping\r\n";

class Bans : public testing::Test {
 protected:
  Lan& start(std::string_view commands = "", const std::string& map = "one") {
    return lan_.emplace(commands,
                        server::ServerOptions{.map = map, .home = home_.path(), .unix_time = [this] { return now_; }});
  }

  /// The guid is the letter, 32 times.
  Lan::Guest& arrive(const std::string& host, char letter, Time delay = 0ms) {
    Lan::Guest& guest = lan_->add({{"name", std::string(3, letter)}, {"cl_guid", std::string(32, letter)}});
    guest.address = net::q3::Address::parse(host, static_cast<std::uint16_t>(1000 + lan_->guests.size()));
    guest.delay = delay;
    lan_->play_until(
        [&] { return guest.client.phase() == load::HeadlessClient::Phase::playing || !guest.client.error().empty(); });
    return guest;
  }
  std::string refusal(const std::string& host, char letter, Time delay = 0ms) {
    return arrive(host, letter, delay).client.error();
  }

  ScratchFolder home_;
  std::int64_t now_ = 1'700'000'000;
  std::optional<Lan> lan_;
};

TEST(AddressRange, ComparesBitsWithinOneFamily) {
  const auto holds = [](const char* range, const char* host) {
    return server::AddressRange::parse(range).value().contains(net::q3::Address::parse(host, 1));
  };
  EXPECT_TRUE(holds("192.0.2.128/25", "192.0.2.255"));
  EXPECT_FALSE(holds("192.0.2.128/25", "192.0.2.127"));
  EXPECT_FALSE(holds("192.0.2.1/0", "192.0.2.2")) << "bits that make no sense mean the whole address";
  EXPECT_TRUE(holds("2001:db8::/33", "2001:db8:7fff::1"));
  EXPECT_FALSE(holds("2001:db8::/33", "2001:db8:8000::1"));
  EXPECT_FALSE(holds("::/1", "192.0.2.1"));
}

TEST_F(Bans, ARangeIsRefusedAfterARestartOfTheServerButForItsExceptions) {
  Lan& lan = start();
  const Lan::Guest& inside = arrive("192.0.2.5", 'A');
  EXPECT_EQ(lan.type("banaddr 0; banaddr 192.0.2.0/24; exceptaddr 192.0.2.7; banaddr 2001:db8::1 32"),
            "Added ban: 192.0.2.5/32\nAdded ban: 192.0.2.0/24\nAdded ban exception: 192.0.2.7/32\n"
            "Added ban: 2001:db8::1/32\n");
  lan.play(200ms);
  EXPECT_EQ(inside.client.error(), "") << "as on the stock server, this drops nobody";
  EXPECT_EQ(home_.read("serverbans.dat"), "0 192.0.2.0 24\n1 192.0.2.7 32\n0 2001:db8::1 32\n");
  for (const char* refused :
       {"banaddr 192.0.2.9", "exceptaddr 192.0.0.0/16", "banaddr host", "bandel 3", "banaddr 9"}) {
    EXPECT_THAT(lan.type(refused), StartsWith("error: ")) << refused;
  }

  start();
  EXPECT_THAT(refusal("192.0.2.9", 'A'), HasSubstr("banned"));
  EXPECT_THAT(refusal("2001:db8::9", 'B'), HasSubstr("banned"));
  EXPECT_EQ(refusal("192.0.2.7", 'C'), "");
  EXPECT_EQ(lan_->ask("getinfo", Lan::address(9)).size(), 1);
  EXPECT_THAT(lan_->type("bandel 1; listbans"), testing::EndsWith("Ban #1: 2001:db8::1/32\nExcept #1: 192.0.2.7/32\n"));
  EXPECT_EQ(refusal("192.0.2.9", 'D'), "");
  lan_->type("flushbans");
  EXPECT_EQ(home_.read("serverbans.dat"), "");
}

TEST_F(Bans, ThoseOfAConfigAreNoErrorAtTheNextStart) {
  for (int run = 0; run < 2; ++run) EXPECT_EQ(start("banaddr 192.0.2.0/24; exceptaddr 192.0.2.7").warnings, "");
  EXPECT_EQ(home_.read("serverbans.dat"), "0 192.0.2.0 24\n1 192.0.2.7 32\n");
}

TEST_F(Bans, AFileEditedByHandIsReadAndKeepsItsOtherLines) {
  home_.write("ServerBans.dat",
              "\xEF\xBB\xBF"
              "0 192.0.2.1 32\r\nspammer\r\n\r\n0\t192.0.2.2");
  Lan& lan = start();
  EXPECT_THAT(lan.warnings, HasSubstr("ServerBans.dat:2: warning: this line is ignored"));
  EXPECT_THAT(refusal("192.0.2.1", 'A'), HasSubstr("banned"));
  EXPECT_THAT(refusal("192.0.2.2", 'B'), HasSubstr("banned"));
  home_.write("ServerBans.dat", "spammer\r\n0 192.0.2.3 32");
  lan.type("banaddr 192.0.2.4");
  EXPECT_EQ(home_.read("ServerBans.dat"), "spammer\r\n0 192.0.2.3 32\n0 192.0.2.4 32\n");

  const std::string wide(
      "\xff\xfe"
      "0\0 \0",
      6);
  home_.write("ServerBans.dat", wide);
  EXPECT_THAT(lan.type("banaddr 192.0.2.5"), HasSubstr("UTF-16"));
  EXPECT_EQ(home_.read("ServerBans.dat"), wide);
  EXPECT_THAT(refusal("192.0.2.4", 'C'), HasSubstr("banned")) << "what was last read still holds";
}

TEST_F(Bans, OneThatCannotBeWrittenStillHoldsAndSaysSo) {
  home_.write("plain", "");
  Lan& lan = start("sv_banFile plain/bans.dat");
  EXPECT_THAT(lan.type("banaddr 192.0.2.1"), HasSubstr("only until the server stops"));
  lan.type("map two");
  EXPECT_THAT(refusal("192.0.2.1", 'A'), HasSubstr("banned"));
}

TEST_F(Bans, TheGamesListRefusesOrAdmitsItsPatternsAndIsSaved) {
  home_.write("q3config_server.cfg", "// generated\nseta g_banIPs \"192.0.*.1 \"\nseta vm_game \"2\"\n");
  start().type("addip 198.51.100");
  EXPECT_EQ(home_.read("q3config_server.cfg"),
            "// generated\nseta vm_game \"2\"\nseta g_banIPs \"192.0.*.1 198.51.100 \"\n");
  Lan& lan = start();
  EXPECT_THAT(refusal("192.0.2.1", 'A'), HasSubstr("banned"));
  EXPECT_THAT(refusal("198.51.100.77", 'B'), HasSubstr("banned"));
  EXPECT_EQ(refusal("192.0.2.11", 'C'), "");
  EXPECT_EQ(lan.type("g_filterBan 0; removeip 198.51.100.*; listip"), "Removed 198.51.100.*\n192.0.*.1\n");
  EXPECT_EQ(refusal("192.0.2.1", 'D'), "");
  EXPECT_THAT(refusal("192.0.2.12", 'E'), HasSubstr("banned"));
  EXPECT_THAT(lan.type("addip \"1.2.3.4; quit\""), StartsWith("error: "));
  lan.type("removeip 192.0.*.1");
  EXPECT_EQ(refusal("192.0.2.12", 'F'), "");
}

TEST_F(Bans, AnAddedPatternOutlastsAConfigsListAndAnotherServersChange) {
  Lan& lan = start("g_banIPs 203.0.113.1");
  home_.write("q3config_server.cfg", "seta g_banIPs \"192.0.2.1 \"\n");
  lan.type("addip 192.0.2.2");
  EXPECT_EQ(start("g_banIPs 203.0.113.2").type("listip"), "203.0.113.2\n192.0.2.1\n192.0.2.2\n");
  lan_->type("removeip 192.0.2.1");
  EXPECT_EQ(start("set g_banIPs \"\"").type("listip"), "192.0.2.2\n");
}

TEST_F(Bans, AModsTextDoesNotReachTheSavedSettings) {
  const std::string mod = home_.write("m.lua", R"(mod.console("go", function()
    server.command("set", "g_banIPs", '";seta sv_hostname taken;')
    server.command("addip 192.0.2.1")
  end))");
  Lan lan("", {.mod_files = {mod}, .home = home_.path()});
  lan.type("go");
  lan.play(200ms);
  EXPECT_EQ(home_.read("q3config_server.cfg"), "seta g_banIPs \"192.0.2.1 \"\n");
}

TEST_F(Bans, ANameThatTwoPlayersShareHitsNeither) {
  Lan& lan = start();
  lan.join("Ann");
  lan.join("^1Ann");
  for (const char* command : {"ban Ann", "mute ann", "kick Ann"}) {
    EXPECT_THAT(lan.type(command), HasSubstr("give one of the numbers 0, 1")) << command;
  }
  Lan::Guest& third = lan.join("Ann");
  lan.type(third, "callvote kick Ann");
  EXPECT_THAT(third.heard, Contains(HasSubstr("there are several")));
  EXPECT_EQ(lan.server->metrics().clients, 3);
  EXPECT_EQ(lan.type("kick 1; kick 2; kick ann"), "^1Ann^7 was kicked\nAnn^7 was kicked\nAnn^7 was kicked\n");
}

TEST_F(Bans, AdjustingOneChangesOnlyItsExpiry) {
  home_.write("admin.dat", "[ban]\r\nip = 192.0.2.\r\n// see the forum\r\nExpires=5\r\n\r\n[ban]\r\nip = 192.0.3.1");
  start().type("adjustban 1 0; adjustban 2 1m");
  EXPECT_EQ(home_.read("admin.dat"),
            "[ban]\r\nip = 192.0.2.\r\n// see the forum\r\nexpires = 0\r\n\r\n"
            "[ban]\r\nip = 192.0.3.1\nexpires = 1700000060\n");
}

TEST_F(Bans, TheAdminFilesBansMatchAnIdOrAWholeAddress) {
  home_.write("admin.dat", std::string(stock_admin_file) + "[ban]\nip = 198.51.\n[ban]\nname = nobody\nip =\n");
  Lan& lan = start();
  EXPECT_THAT(refusal("192.0.2.1", 'A'), AllOf(HasSubstr("for ever"), HasSubstr("Boss"), HasSubstr("aim bot")));
  EXPECT_THAT(refusal("192.0.2.2", 'e'), HasSubstr("aim bot"));
  EXPECT_THAT(refusal("198.51.100.1", 'B'), HasSubstr("banned"));
  EXPECT_EQ(refusal("192.0.2.11", 'C'), "") << "the stock server takes this for 192.0.2.1";
  EXPECT_THAT(lan.warnings, HasSubstr("admin.dat:22: warning: this matches nobody"));
}

TEST_F(Bans, APlayersBanIsWrittenBesideWhatElseTheFileHoldsAndExpires) {
  home_.write("admin.dat", stock_admin_file);
  Lan& lan = start();
  const Lan::Guest& guest = arrive("192.0.2.5", 'A');
  EXPECT_THAT(lan.type("ban AAA 2x"), HasSubstr("is not a time"));
  EXPECT_EQ(lan.type("!ban aaa 1d2h \"see http://x [admin]\""), "AAA^7 is banned for 1d 2h\n");
  lan.play(200ms);
  EXPECT_THAT(guest.client.error(), HasSubstr("banned for 1d 2h"));
  EXPECT_THAT(
      home_.read("admin.dat"),
      AllOf(StartsWith(std::string(stock_admin_file) + "[ban]\nname    = AAA\nguid    = " + std::string(32, 'A') +
                       "\nip      = 192.0.2.5\nreason  = see http:/ /x [admin]\nmade    = 11/1"),
            testing::EndsWith("\nexpires = 1700093600\nbanner  = console\n\n")));

  now_ += 93'599;
  EXPECT_EQ(start().warnings, "");
  EXPECT_THAT(refusal("192.0.2.6", 'A'), HasSubstr("for 1s"));
  ++now_;
  EXPECT_EQ(refusal("192.0.2.5", 'A'), "");
  EXPECT_THAT(lan_->type("showbans"), AllOf(StartsWith("#1 Mal"), Not(HasSubstr("AAA"))));
  lan_->type("adjustban 2 0; map_restart 0");
  lan_->play(200ms);
  EXPECT_EQ(lan_->guests.back().client.error(), "is banned");
  lan_->type("unban 2");
  EXPECT_EQ(home_.read("admin.dat"), stock_admin_file);
  lan_->type("unban 1");
  EXPECT_THAT(home_.read("admin.dat"), HasSubstr("flags   = *\r\n\r\n[warning]\r\nname    = Cy"));
}

TEST_F(Bans, TheStockAdminSystemIsToldOfOnce) {
  home_.write("admin.dat", "[admin]\nname = Boss\nlevel = 5\n");
  const Lan& lan = start("set g_admin admin.dat; set g_adminLog admin.log; g_adminParseSay 1; !setlevel 0 5");
  EXPECT_EQ(std::ranges::count(lan.warnings, '\n'), 1) << lan.warnings;
  EXPECT_THAT(lan.warnings, AllOf(HasSubstr("admin mod"), HasSubstr("g_adminLog"), HasSubstr("admin.dat")));
}

TEST_F(Bans, AMuteSilencesOnePlayerOverAReconnectAndARestartOfTheServer) {
  start();
  arrive("192.0.2.5", 'A');
  lan_->type("mute 0 10m");
  Lan& lan = start("sv_floodProtect 0");
  Lan::Guest& muted = arrive("192.0.2.6", 'A');
  Lan::Guest& neighbour = arrive("192.0.2.5", 'B');
  for (const char* command : {"say psst", "SAY_TEAM psst", "tell 1 psst", "\"say psst\"",
                              R"(userinfo "\name\psst\cl_guid\CCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCC")", "say psst"}) {
    lan.type(muted, command);
  }
  lan.type(neighbour, "say hello");
  lan.play(1s);
  EXPECT_THAT(lan.notes, AllOf(Not(HasSubstr("psst")), Not(HasSubstr("CCCC")), HasSubstr("say: BBB: hello")));
  EXPECT_THAT(muted.heard, Contains(HasSubstr("You are muted")));

  now_ += 600;
  lan.type(muted, "say at last");
  lan.type("mute BBB; unmute BBB");
  lan.type(neighbour, "say again");
  EXPECT_THAT(lan.notes, AllOf(HasSubstr("AAA: at last"), HasSubstr("BBB: again")));
  EXPECT_EQ(home_.read("mutes.dat"), "");
}

TEST_F(Bans, HoldOnLegacysServerToo) {
  {
    BareClient client(start("", "et"), {{"name", "Ann"}});
    ASSERT_TRUE(client.enter());
    lan_->type("!mute Ann");
    client.type("say psst");
    EXPECT_THAT(lan_->notes, Not(HasSubstr("psst")));
    lan_->type("ban Ann");
  }
  EXPECT_THAT(BareClient(start("", "et")).error, HasSubstr("banned"));
}

TEST_F(Bans, AModsOwnCommandOfTheSameNameComesFirst) {
  const std::string mod = home_.write("own.lua", R"(mod.console("ban", function() server.reply("mine") end))");
  Lan lan("", {.mod_files = {mod}});
  EXPECT_EQ(lan.type("ban 0"), "mine\n");
}

TEST_F(Bans, PingLimitsJudgeTheHandshakeOfAllButNeighbours) {
  Lan& lan = start("sv_minPing 100; sv_maxPing 300");
  EXPECT_THAT(refusal("192.0.2.1", 'A'), HasSubstr("high pings only"));
  EXPECT_EQ(refusal("192.0.2.2", 'B', 150ms), "");
  EXPECT_THAT(refusal("192.0.2.3", 'C', 350ms), HasSubstr("low pings only"));
  EXPECT_EQ(refusal("10.0.0.1", 'D', 350ms), "");
  EXPECT_THAT(lan.ask("getinfo").at(0), HasSubstr(R"(\minPing\100\maxPing\300)"));
}

TEST_F(Bans, AGuidMustBeWellFormedAndFreeUnlessItsHolderHasGone) {
  Lan& lan = start();
  EXPECT_THAT(refusal("192.0.2.1", 'X'), HasSubstr("Invalid GUID"));
  Lan::Guest& holder = arrive("192.0.2.2", 'A');
  EXPECT_THAT(refusal("192.0.2.3", 'a'), HasSubstr("Duplicate GUID"));
  holder.is_silent = lan.guests.back().is_silent = true;
  lan.play(3s);
  EXPECT_EQ(refusal("192.0.2.4", 'A'), "");
  EXPECT_EQ(lan.server->metrics().clients, 1);
}

TEST_F(Bans, ANewLevelDropsThoseWhoLackThePassword) {
  Lan& lan = start();
  const Lan::Guest& stranger = lan.join("Ann");
  Lan::Guest& member = lan.join("Bob");
  lan.type(member, R"(userinfo "\name\Bob\password\war")");
  lan.type("g_password war; map_restart 0");
  lan.play(500ms);
  EXPECT_THAT(stranger.client.error(), HasSubstr("password"));
  EXPECT_EQ(member.client.error(), "");
}

}  // namespace
}  // namespace gentity::test
