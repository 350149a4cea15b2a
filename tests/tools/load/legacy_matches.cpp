// Strict clients play whole rounds on gentity's server, over UDP. bench/legacy_crowd.cpp is the long form of the crowd.
#include <gmock/gmock.h>

#include "games/et/configstrings.hpp"
#include "platform/file.hpp"
#include "support/net/legacy_match.hpp"
#include "support/process.hpp"

namespace gentity::test {
namespace {

constexpr int allies_win = 1;

class StrictClientsWin : public testing::TestWithParam<std::string> {};

TEST_P(StrictClientsWin, AsTheAlliesDidInTheRealGame) {
  NEEDS_REFERENCE_DATA();
  LegacyMatch match({.map = GetParam(), .clients = 2});
  match.start();
  match.follow(0, read_walkthrough(GetParam()));
  EXPECT_EQ(match.finish_round(), allies_win);
}

INSTANTIATE_TEST_SUITE_P(Maps, StrictClientsWin, testing::Values("karsiah_te2", "erdenberg_t2", "supply"),
                         [](const auto& each) { return each.param; });

TEST(StrictClients, FinishAStopwatchMatch) {
  NEEDS_REFERENCE_DATA();
  LegacyMatch match({.map = "karsiah_te2", .settings = {{"g_gametype", "3"}}, .clients = 2});
  load::StrictClient& first = match.client(0);
  const auto match_info = [&](std::string_view key) { return first.info(et::configstring::match_info, key); };
  const auto team = [&] { return first.info(et::configstring::players[first.gamestate().client], "t"); };
  Walkthrough walkthrough = read_walkthrough("karsiah_te2");
  match.start();
  EXPECT_EQ(team(), "2");
  match.follow(0, walkthrough);
  match.finish_round();
  EXPECT_EQ(match_info("g_currentRound"), "1");
  const double minutes = std::stod(match_info("g_nextTimeLimit"));
  EXPECT_THAT(minutes, testing::AllOf(testing::Gt(1), testing::Lt(3)));

  match.begin_next_round();
  EXPECT_EQ(team(), "1");
  EXPECT_NEAR(std::stod(first.info(net::q3::configstring::server_info, "timelimit")), minutes, 0.01);
  // The other client, now Allied, is faster: it goes straight for the documents.
  std::erase_if(walkthrough.deeds, [](const Deed& deed) { return deed.time < 82s; });
  match.follow(1, walkthrough);
  EXPECT_EQ(match.finish_round(), allies_win);
  EXPECT_EQ(match_info("g_currentRound"), "0");
  EXPECT_EQ(first.stats().gamestates, 1);
}

TEST(StrictClients, DownloadTheMapThroughALossyLineAndWinOnIt) {
  NEEDS_REFERENCE_DATA();
  LegacyMatch match({.map = "karsiah_te2", .downloads = true, .line = {.loss_percent = 20, .delay = 20ms}});
  match.start();
  EXPECT_TRUE(match.folder().read("downloads/etmain/karsiah_te2.pk3") ==
              read_file(reference_file("data/et/pk3/karsiah_te2.pk3")));
  match.follow(0, read_walkthrough("karsiah_te2"));
  EXPECT_EQ(match.finish_round(), allies_win);
}

TEST(StrictClients, SixtyFourPlayOnInACrowdOfEntitiesAndTheRecordingVerifies) {
  NEEDS_REFERENCE_DATA();
  LegacyMatch match({.map = "karsiah_te2", .clients = max_clients, .plays_at_random = true, .records = true});
  match.start();
  match.play(3s);
  match.add_entities(2000);
  match.play(3s);
  EXPECT_EQ(match.stats().playing, max_clients);
  EXPECT_GT(match.client(0).snapshot()->entities.size(), 256);
  EXPECT_GT(Time(match.client(0).snapshot()->time), match.server().level().now() - 500ms);
  EXPECT_EQ(match.verify_recording(), "");
}

TEST(StrictClients, PredictTheirOwnPlayersAndCountTheMisses) {
  NEEDS_REFERENCE_DATA();
  LegacyMatch match({.map = "erdenberg_t2", .clients = 2, .plays_at_random = true, .predicts = true});
  match.start();
  match.play(30s);
  const load::ClientStats undisturbed = match.stats().sum;
  EXPECT_GT(undisturbed.predictions, 800);
  EXPECT_LT(undisturbed.misses, undisturbed.predictions / 50);

  // No client can foresee a push.
  for (int push = 0; push < 20; ++push, match.play(200ms)) {
    Level& level = match.server().level();
    for (const int client : {0, 1}) level.player_state(level.player(client))->velocity = {0, 0, 200};
  }
  EXPECT_GE(match.stats().sum.misses, undisturbed.misses + 15);
}

TEST(StrictClients, KeepTheirBasesInACrowdOnASlowLine) {
  NEEDS_REFERENCE_DATA();
  LegacyMatch match({.map = "karsiah_te2", .line = {.loss_percent = 10, .delay = 150ms, .jitter = 40ms}});
  match.start();
  match.add_entities(2000);
  match.play(10s);
  std::size_t fewest = net::et::snapshot_entities;
  for (int look = 0; look < 100; ++look, match.play(50ms)) {
    fewest = std::min(fewest, match.client(0).snapshot()->entities.size());
  }
  EXPECT_GT(fewest, 64);
}

TEST(LoadCommand, PlaysAsLegacysClientsAndDownloadsTheMap) {
  NEEDS_REFERENCE_DATA();
  const ScratchFolder folder;
  Served served({"te_valhalla", "--data", reference_file("data/et/pk3").string(), "--set", "sv_dlRate=5000"});
  const Finished run = run_gentity({"load", "--game", "et", "--port", std::to_string(served.port), "--seconds", "0.5",
                                    "--packets", "125", "--download", folder.path().string(), "--json"});
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, testing::HasSubstr(R"("bytes_downloaded":959573)"));
  EXPECT_EQ(run_gentity({"load", "--game", "et", "--predict"}).status, 2);
}

}  // namespace
}  // namespace gentity::test
