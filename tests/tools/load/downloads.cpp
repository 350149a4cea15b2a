// OpenArena's headless client fetches what it lacks, and answers a pure server.
#include <gmock/gmock.h>

#include "engine/content/map_finder.hpp"
#include "engine/content/samples.hpp"
#include "protocols/protocols.hpp"
#include "server/server.hpp"
#include "support/outside.hpp"
#include "tools/load/swarm.hpp"

namespace gentity::test {
namespace {

TEST(HeadlessClient, DownloadsOpenArenasMapThroughALossyLineAndPlaysOnAPureServer) {
  NEEDS_OPENARENA();
  const ScratchFolder home;
  const ScratchFolder downloads;
  const std::string bsp = find_map("oa_dm1", {}, GameKind::arena).file.bytes;
  const std::string pak = home.write("baseoa/town.pk3", zipped({{"maps/town.bsp", bsp}}));
  net::q3::UdpSocket socket(net::q3::Address::parse("127.0.0.1", 0));
  server::ServerOptions options{.protocols = server::all_protocols(),
                                .map = "town",
                                .settings = {{"sv_allowDownload", "1"}, {"sv_pure", "1"}},
                                .home = home.path()};
  options.uses_threads = false;
  server::Server server(options,
                        {.send = [&](const net::q3::Address& to, std::string_view bytes) { socket.send(to, bytes); }});
  load::Swarm swarm({.server = socket.local_address(),
                     .impairment = {.loss_percent = 20},
                     .files = std::make_shared<load::ClientFiles>(GameKind::arena, std::vector<std::filesystem::path>(),
                                                                  downloads.path()),
                     .simulated_step = 25ms});
  server.start(swarm.now());
  for (; swarm.now() < 300s && swarm.stats().dropped == 0 && swarm.stats().sum.snapshots < 100; swarm.step()) {
    while (const auto datagram = socket.receive()) server.receive(datagram->from, datagram->bytes, swarm.now());
    server.advance(swarm.now());
  }
  EXPECT_EQ(swarm.stats().playing, 1) << swarm.stats().error;
  EXPECT_EQ(swarm.stats().sum.bytes_downloaded, std::filesystem::file_size(pak));
  EXPECT_TRUE(downloads.read("baseoa/town.pk3") == home.read("baseoa/town.pk3"));
}

}  // namespace
}  // namespace gentity::test
