// The files that a server reads from its home, as the stock server does.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "games/arena/settings.hpp"
#include "lan.hpp"
#include "replay/playback.hpp"
#include "support/outside.hpp"

namespace gentity::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Home : public testing::Test {
 protected:
  Lan& start(std::string_view commands, server::ServerOptions options = {}) {
    options.user_folder = user_.path();
    options.map = "mine";
    return lan_.emplace(commands, std::move(options));
  }

  void write_map(const std::string& folder, const std::string& name = "mine") {
    user_.write(fmt::format("{}/maps/{}.map", folder, name), MapText().text());
  }

  ScratchFolder user_;
  std::optional<Lan> lan_;
};

TEST_F(Home, HoldsMapsAndConfigsHoweverItIsChosen) {
  const auto serves_from = [&](const std::string& folder, const std::string& commands, server::ServerOptions options) {
    SCOPED_TRACE(folder);
    EXPECT_THROW(start(commands, options), InputError);
    write_map(folder);
    user_.write(folder + "/AutoExec.cfg", "sv_hostname Den");
    options.record = user_.file(folder + "/game.rec");
    Lan& lan = start(commands, options);
    EXPECT_THAT(lan.type("sv_hostname"), HasSubstr("Den"));

    write_map(folder, "later");
    user_.write(folder + "/next.cfg", "map later");
    EXPECT_EQ(lan.type("exec next"), "");
    EXPECT_EQ(lan.level().map().name(), "later");
    EXPECT_EQ(replay::Playback(replay::Recording::open(options.record)).level().map().name(), "mine");
  };
  serves_from(".openarena/baseoa", "", {});
  EXPECT_EQ(lan_->server->log_file(), "") << "the default home is only read";
  serves_from("stock/baseoa", "set fs_homepath " + user_.file("stock"), {});
  serves_from("server.oa/baseoa", "set com_homepath server.oa", {});
  EXPECT_EQ(lan_->server->log_file(), user_.file("server.oa/baseoa/games.log"));
  serves_from("own", "", {.home = user_.file("own")});
}

TEST_F(Home, TheBasePathHoldsMapsToo) {
  write_map("base/baseoa");
  EXPECT_EQ(start("set fs_basepath " + user_.file("base")).level().map().name(), "mine");
}

TEST_F(Home, AutoexecComesFirstAndTheCommandLineOverridesIt) {
  write_map(".openarena/baseoa");
  user_.write(".openarena/baseoa/autoexec.cfg", "fraglimit 1; timelimit 2; capturelimit 3; g_gametype 99; map mine");
  Lan& lan = start("timelimit; set timelimit 5; set g_gametype 3", {.settings = {{"capturelimit", "6"}}});
  const arena::ArenaSettings& settings = arena::arena_settings(lan.level());
  EXPECT_EQ(std::tuple(settings.frag_limit, settings.time_limit, settings.capture_limit, settings.game_type),
            std::tuple(1, 5, 6, 3));
  EXPECT_THAT(lan.notes, AllOf(HasSubstr("Running " + user_.file(".openarena/baseoa/autoexec.cfg")),
                               HasSubstr(R"("timelimit" is:"5^7")")));
  EXPECT_EQ(lan.warnings, "");
}

TEST_F(Home, TheMessageOfTheDayGreetsEachEntryAndChangeOfTeam) {
  write_map(".openarena/baseoa");
  user_.write(".openarena/baseoa/motd.cfg", "Welcome\r\nto \"us\"; quit");
  Lan& lan = start("g_gametype 3");
  Lan::Guest& ann = lan.join("Ann");
  const auto greetings = [&] {
    lan.play(3s);
    return std::ranges::count(ann.heard, "cp \"Welcome\nto 'us'; quit\"");
  };
  EXPECT_EQ(greetings(), 1);
  lan.type(ann, "team red");
  EXPECT_EQ(greetings(), 2);
  lan.type("map_restart 0");
  EXPECT_EQ(greetings(), 3);

  user_.write(".openarena/baseoa/long.txt", std::string(5000, 'x'));
  lan.type("g_motdfile long.txt; map_restart 0");
  EXPECT_EQ(greetings(), 3);
  EXPECT_THAT(ann.heard, testing::Contains("cp \"" + std::string(1018, 'x')));
  lan.type("g_motdfile absent.txt; map_restart 0");
  lan.play(1s);
  EXPECT_EQ(lan.warnings, "warning: absent.txt: no such file for g_motdfile\n");
}

TEST_F(Home, BansAreKeptInTheStockServersOwnWhenNoneIsChosen) {
  write_map(".openarena/baseoa");
  start("").type("banaddr 192.0.2.0/24");
  EXPECT_EQ(user_.read(".openarena/baseoa/serverbans.dat"), "0 192.0.2.0 24\n");
  EXPECT_THAT(start("").join("Ann").client.error(), HasSubstr("banned"));
}

}  // namespace
}  // namespace gentity::test
