// Headless clients on a server, the bad line between them, and `gentity load`.
#include <gmock/gmock.h>

#include "support/map_text.hpp"
#include "support/net/soak.hpp"
#include "support/process.hpp"

namespace gentity::test {
namespace {

TEST(Soak, SixtyFourClientsDecodeWhatWasSentThroughABadRelayAndAChangeOfMap) {
  NEEDS_OPENARENA();
  Soak soak("oa_dm1", max_clients);
  const auto all_play = [&] { return soak.swarm.stats().playing == max_clients; };
  ASSERT_TRUE(soak.play_until(120s, all_play)) << soak.swarm.stats().error;
  EXPECT_TRUE(soak.play_until(120s, [&, goal = soak.equal + 3000] { return soak.equal >= goal; }));

  soak.server.command("map oa_dm4", soak.swarm.now());
  EXPECT_TRUE(soak.play_until(120s, [&] { return soak.swarm.stats().sum.gamestates == 128 && all_play(); }));
  EXPECT_EQ(soak.different, 0);
  EXPECT_EQ(soak.swarm.stats().dropped, 0);
}

TEST(LossyLink, LosesRepeatsAndReordersAsAsked) {
  load::LossyLink line({.loss_percent = 20, .duplicate_percent = 10, .delay = 20ms, .jitter = 60ms}, 1);
  for (int i = 0; i < 10'000; ++i) line.put(std::to_string(i), Time(i));
  std::vector<int> arrived;
  const auto take = [&](const std::string& datagram) { arrived.push_back(std::stoi(datagram)); };
  line.deliver(19ms, take);
  EXPECT_THAT(arrived, testing::IsEmpty());
  line.deliver(20s, take);
  EXPECT_NEAR(std::set(arrived.begin(), arrived.end()).size(), 8000, 150);
  EXPECT_NEAR(arrived.size(), 8800, 200);
  EXPECT_FALSE(std::ranges::is_sorted(arrived));
}

TEST(LoadCommand, PlaysOnAServerAndLeavesIt) {
  const ScratchFolder folder;
  Served served({folder.write("floor.map", MapText().text())});
  const Finished run =
      run_gentity({"load", "--port", std::to_string(served.port), "--clients", "2", "--seconds", "0.2"});
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, testing::StartsWith("2 of 2 clients playing"));
  served.process.wait_for("(load1) is gone: disconnected");
}

TEST(LoadCommand, FailsWhenNobodyAnswers) {
  const net::q3::UdpSocket deaf(net::q3::Address::parse("127.0.0.1", 0));
  const Finished run = run_gentity({"load", "--port", std::to_string(deaf.local_address().port), "--json"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, testing::HasSubstr("no answer"));
  EXPECT_EQ(run_gentity({"load", "not-an-address"}).status, 2);
}

}  // namespace
}  // namespace gentity::test
