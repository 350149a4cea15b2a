// Clients fetch the archives that they lack, and nothing else.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <thread>

#include "server/bare_client.hpp"
#include "server/game_folder.hpp"

namespace gentity::test {
namespace {

using testing::HasSubstr;

std::string refusal_to(const BareClient& client) {
  const auto* refusal = client.notice ? std::get_if<net::q3::DownloadRefusal>(&*client.notice) : nullptr;
  return refusal != nullptr ? refusal->text : "no refusal";
}

class Download : public testing::TestWithParam<GameKind> {
 protected:
  Lan& start(std::size_t size, std::string_view commands = "", server::ServerOptions options = {}) {
    folder_.write_map("town", {{"music.wav", noise(size)}});
    return folder_.start(fmt::format("sv_allowDownload 1; {}; map town", commands), std::move(options));
  }

  GameFolder folder_{GetParam()};
  std::string base_ = GetParam() == GameKind::et ? "etmain" : "baseoa";
  std::string map_ = base_ + "/town.pk3";
};

TEST_P(Download, BringsTheMapAndThenANewGamestate) {
  Lan& lan = start(600'000);
  BareClient client(lan);
  client.await_gamestate();
  EXPECT_EQ(client.info(1, "sv_referencedPakNames"), base_ + "/town");
  EXPECT_TRUE(client.download(map_) == folder_.files.read(map_));
  EXPECT_EQ(client.snapshots, 0);
  EXPECT_EQ(client.copies_of_first_block, 1);
  client.say("donedl");
  EXPECT_TRUE(client.await_gamestate());
  EXPECT_TRUE(client.enter());
  EXPECT_EQ(lan.server->metrics().downloads, 1);
  EXPECT_EQ(lan.warnings, "");
}

TEST_P(Download, SurvivesALineThatLosesAFifth) {
  Lan& lan = start(400'000);
  BareClient client(lan);
  client.loss = 0.2;
  client.await_gamestate();
  const Time began = lan.now;
  EXPECT_TRUE(client.download(map_) == folder_.files.read(map_));
  EXPECT_LT(lan.now - began, 25s) << "waiting a second after each loss would take 80";
  EXPECT_EQ(client.copies_of_first_block, 1);
  client.say("donedl");
  EXPECT_TRUE(client.await_gamestate() && client.enter());
}

TEST_P(Download, AllClientsShareOneRateAndPlayersGoOn) {
  Lan& lan = start(300'000, "sv_dlRate 40");
  BareClient player(lan);
  player.enter();
  std::list<BareClient> clients;
  for (int i = 0; i < 3; ++i) clients.emplace_back(lan).await_gamestate();
  for (BareClient& client : clients) client.say("download " + map_);
  const int snapshots = player.snapshots;
  lan.play(5s);
  EXPECT_THAT(lan.server->metrics().download_bytes, testing::AllOf(testing::Gt(190'000), testing::Lt(207'000)));
  for (const BareClient& client : clients) EXPECT_NEAR(client.highest_block, clients.front().highest_block, 3);
  EXPECT_EQ(player.snapshots - snapshots, 100);
}

TEST_P(Download, NoOtherFileCanBeNamed) {
  folder_.write_map("other");
  folder_.write_pak(base_ + "/pak0.pk3", {{"a.tga", "retail"}});
  folder_.files.write(base_ + "/server.cfg", "rconPassword secret");
  Lan& lan = start(10);
  BareClient client(lan);
  client.await_gamestate();
  for (const std::string& name : {base_ + "/other.pk3", base_ + "/pak0.pk3", base_ + "/server.cfg", base_ + "/town",
                                  std::string("town.pk3"), base_ + "/../" + map_, base_ + "\\town.pk3",
                                  folder_.files.file(map_), map_ + "/../server.cfg", std::string()}) {
    EXPECT_FALSE(client.download(name)) << name;
    EXPECT_THAT(refusal_to(client), HasSubstr("does not offer")) << name;
  }
  lan.type("sv_allowDownload 0");
  EXPECT_FALSE(client.download(map_));
  EXPECT_THAT(refusal_to(client), HasSubstr("offers no downloads"));
  lan.play(11s);
  EXPECT_THAT(lan.notes, HasSubstr("could not download")) << "it does not keep its slot by ignoring the refusal";
}

TEST_P(Download, AFileThatHasBeenReplacedIsNotSent) {
  Lan& lan = start(10);
  BareClient client(lan);
  client.await_gamestate();
  folder_.files.write(map_, "something else");
  EXPECT_FALSE(client.download(map_));
  EXPECT_EQ(refusal_to(client), fmt::format("The server cannot read {}.", map_));
  EXPECT_THAT(lan.warnings, HasSubstr("has changed since the map was loaded"));
}

TEST_P(Download, ForgedAcknowledgementsAndAChangeOfMapDoNoHarm) {
  folder_.write_map("other");
  Lan& lan = start(300'000);
  BareClient client(lan);
  client.await_gamestate();
  client.say("download " + map_);
  for (const char* number : {"-1", "2147483647", "500", "x", ""}) client.say(fmt::format("nextdl {}", number));
  client.say("wwwdl done");
  lan.play(1s);
  EXPECT_GT(client.highest_block, 20);
  lan.type("map other");
  EXPECT_TRUE(client.await_gamestate());
  const std::uint64_t sent = lan.server->metrics().download_bytes;
  lan.play(1s);
  EXPECT_EQ(lan.server->metrics().download_bytes, sent);
  EXPECT_FALSE(client.download(map_)) << "the level no longer uses it";
  EXPECT_TRUE(client.download(base_ + "/other.pk3"));

  ASSERT_TRUE(client.enter());
  client.type("donedl");
  EXPECT_EQ(client.gamestates, 2);
  client.type("download " + base_ + "/other.pk3");
  EXPECT_THAT(client.error, HasSubstr("during play"));
}

TEST_P(Download, AClientThatStartsOverAndOverIsDropped) {
  Lan& lan = start(10);
  BareClient client(lan);
  client.await_gamestate();
  for (int i = 0; i < 40; ++i) client.say("download " + map_);
  lan.play(500ms);
  EXPECT_THAT(lan.notes, HasSubstr("asked for too many downloads"));
}

TEST_P(Download, IsReadOnAnotherThread) {
  Lan& lan = start(600'000, "sv_dlRate 0", {.bind = "0.0.0.0"});
  BareClient client(lan);
  client.await_gamestate();
  // The simulated clock runs far ahead of the disk, so it waits a little in each tick.
  lan.peers[Lan::address(1)].step = [] { std::this_thread::sleep_for(1ms); };
  EXPECT_TRUE(client.download(map_) == folder_.files.read(map_));
}

INSTANTIATE_TEST_SUITE_P(BothGames, Download, testing::Values(GameKind::arena, GameKind::et));

TEST(LegacyDownload, BlocksGrowSoThatTheirNumbersStayBelowTheClientsLimit) {
  constexpr std::size_t size = std::size_t{40} << 20;
  GameFolder folder(GameKind::et);
  folder.write_map("town");
  // A zip's last record, which says where its directory is, may stand at any distance from that.
  constexpr std::size_t last_record = 22;
  std::string archive = zipped({{"cgame.mp.x86_64.so", "code"}});
  folder.files.write(GameFolder::mod_pak, archive.insert(archive.size() - last_record, size, '\0'));
  Lan& lan = folder.start("map town");
  BareClient client(lan);
  client.await_gamestate();
  client.download(std::string(GameFolder::mod_pak), 1s);
  EXPECT_GE(client.block_size * 32'767, size);
  EXPECT_LT(client.block_size, 1400);
}

TEST(LegacyDownload, ARedirectIsRepeatedUntilItIsTakenAndUdpServesIfItFails) {
  GameFolder folder(GameKind::et);
  folder.write_map("town");
  Lan& lan = folder.start("sv_wwwDownload 1; sv_wwwBaseURL \"http://files.example/et/\"; map town");
  BareClient plain(lan, {{"cl_wwwDownload", "0"}});
  plain.await_gamestate();
  EXPECT_TRUE(plain.download("etmain/town.pk3"));

  BareClient client(lan, {{"cl_wwwDownload", "1"}});
  client.await_gamestate();
  const net::q3::DownloadMessage redirect =
      net::q3::DownloadRedirect{"http://files.example/et/etmain/town.pk3",
                                static_cast<std::int32_t>(folder.files.read("etmain/town.pk3").size())};
  const auto is_repeated = [&] {
    client.notice.reset();
    lan.play(1s);
    return client.notice == redirect;
  };
  EXPECT_FALSE(client.download("etmain/town.pk3"));
  EXPECT_TRUE(is_repeated());
  client.type("wwwdl ack");
  EXPECT_FALSE(is_repeated());
  client.sends_by_itself = false;
  lan.now += 250s;
  lan.play(100ms);
  client.sends_by_itself = true;
  EXPECT_EQ(client.error, "") << "the web server may be slow";

  client.say("wwwdl chkfail");
  EXPECT_TRUE(client.await_gamestate());
  EXPECT_THAT(lan.warnings, HasSubstr("got another file for etmain/town.pk3 from the web server"));
  EXPECT_TRUE(client.download("etmain/town.pk3"));

  BareClient lucky(lan, {{"cl_wwwDownload", "1"}});
  lucky.await_gamestate();
  lucky.download("etmain/town.pk3");
  for (const char* command : {"wwwdl ack", "wwwdl done", "donedl"}) lucky.say(command);
  EXPECT_TRUE(lucky.await_gamestate() && lucky.enter());
}

TEST(OpenArenaDownload, TheClientIsToldOfAWebServerAndTheBitsAreFollowed) {
  GameFolder folder(GameKind::arena);
  folder.write_map("town");
  BareClient client(folder.start("sv_allowDownload 5; sv_dlURL \"http://files.example/oa\"; map town"));
  client.await_gamestate();
  EXPECT_EQ(client.info(0, "sv_dlURL"), "http://files.example/oa");
  EXPECT_EQ(client.info(0, "sv_allowDownload"), "5");
  EXPECT_EQ(client.info(1, "sv_referencedPakNames"), "baseoa/town");
  EXPECT_FALSE(client.download("baseoa/town.pk3"));
}

}  // namespace
}  // namespace gentity::test
