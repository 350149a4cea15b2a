// `gentity serve` as a process, on loopback.
#include <arpa/inet.h>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "engine/core/text.hpp"
#include "gentity/diagnostic.hpp"
#include "net/et/messages.hpp"
#include "net/q3/connectionless.hpp"
#include "net/q3/demo_file.hpp"
#include "net/q3/udp.hpp"
#include "support/map_text.hpp"
#include "support/process.hpp"
#include "tools/load/headless_client.hpp"

namespace gentity::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// `rest` is further header lines, an empty one, and any body.
std::string http(int port, std::string_view request, std::string_view rest = "\r\n", const char* host = "127.0.0.1") {
  const int connection = socket(AF_INET, SOCK_STREAM, 0);
  const sockaddr_in to{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {inet_addr(host)}};
  std::string answer;
  if (connect(connection, reinterpret_cast<const sockaddr*>(&to), sizeof to) == 0) {
    const std::string text = fmt::format("{} HTTP/1.0\r\nHost: {}\r\n{}", request, host, rest);
    send(connection, text.data(), text.size(), MSG_NOSIGNAL);
    for (char c = 0; read(connection, &c, 1) == 1;) answer += c;
  }
  close(connection);
  return answer;
}

std::string json_body(std::string_view json) {
  return fmt::format("Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{}", json.size(), json);
}

bool has_ipv6() {
  try {
    return net::q3::UdpSocket(net::q3::Address::parse("::1", 0)).local_address().port != 0;
  } catch (const InputError&) {
    return false;
  }
}

class Serve : public testing::Test {
 protected:
  /// Joins from `host`, has the signal sent, and expects to be told.
  static void join_and_signal(Served& served, const std::string& host, int signal) {
    net::q3::UdpSocket socket(net::q3::Address::parse(host, 0));
    const net::q3::Address server = net::q3::Address::parse(host, served.port);
    load::HeadlessClient client(1);
    const auto pump = [&] {
      const Time now = std::chrono::floor<Time>(std::chrono::steady_clock::now().time_since_epoch());
      while (const auto datagram = socket.receive()) client.receive(datagram->bytes, now);
      client.move({}, now);
      client.transmit(now, [&](std::string_view bytes) { socket.send(server, bytes); });
      return client.phase();
    };
    wait_until("the client to play", [&] { return pump() == load::HeadlessClient::Phase::playing; });
    EXPECT_EQ(served.process.end(signal), 0);
    pump();
    EXPECT_EQ(client.error(), "Server quit");
    EXPECT_THAT(served.home.read("games.log"), HasSubstr("ShutdownGame:"));
  }

  ScratchFolder scratch_;
  std::string map_ = scratch_.write("floor.map", MapText().text());
};

TEST_F(Serve, SaysThatItIsOnLoopbackOutlivesItsConsoleAndStopsCleanly) {
  Served served({map_, "--record", scratch_.file("game.rec"), "+set", "sv_hostname", "My Den"});
  EXPECT_THAT(served.process.output(),
              HasSubstr(fmt::format("Serving floor on 127.0.0.1:{} (loopback only", served.port)));
  EXPECT_THAT(served.type("sv_hostname"), HasSubstr("My Den"));
  served.process.close_input();
  join_and_signal(served, "127.0.0.1", SIGTERM);
  EXPECT_EQ(run_gentity({"replay", scratch_.file("game.rec")}).status, 0);
}

TEST_F(Serve, WithNoHomeReadsTheStockServersAndSaysThatItKeepsNoLog) {
  scratch_.write(".openarena/baseoa/maps/mine.map", MapText().text());
  Process process({gentity_program(), "serve", "mine", "--port", "0"}, scratch_.file("output"),
                  {"HOME=" + scratch_.path().native()});
  process.wait_for("Serving mine");
  EXPECT_THAT(process.output(), HasSubstr("No games.log is kept"));
  EXPECT_THAT(process.output(),
              testing::ContainsRegex("InitGame: [^\n]*g_timestamp.2[0-9]{3}(-[0-9]{2}){2} [0-9:]{8}"));
  EXPECT_THAT(Served({map_}).process.output(), Not(HasSubstr("No games.log")));
}

TEST_F(Serve, RunsCommandsAndStopsWhileNothingReadsItsOutputAndCountsWhatIsDropped) {
  const std::string pipe = scratch_.file("pipe");
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  Process process({"sh", "-c", R"(exec "$@" 1<>"$0")", pipe, gentity_program(), "serve", map_, "--port", "0", "--home",
                   scratch_.path()},
                  scratch_.file("errors"));
  process.wait_for("Serving floor");
  // At a fifth of a second each, these would outlast the wait below.
  std::string commands;
  for (int i = 0; i < 2000; ++i) commands += "help\n";
  process.write(commands + "map_restart 0\n");
  wait_until("the restart", [&] { return scratch_.read("games.log").find("ShutdownGame") != std::string::npos; });
  EXPECT_EQ(process.end(SIGTERM), 0);
  EXPECT_THAT(process.output(), testing::ContainsRegex("standard output dropped in all: [1-9][0-9]{4,}\n"));
}

TEST_F(Serve, TakesCommandsFromAPipeOfItsOwn) {
  const std::string pipe = scratch_.file("pipes/cmd");
  Served served({map_, "+set", "com_pipefile", pipe});
  ASSERT_TRUE(std::filesystem::is_fifo(pipe));
  EXPECT_EQ(std::filesystem::status(pipe).permissions(), std::filesystem::perms(0600));
  EXPECT_THAT(Served({map_, "+set", "com_pipefile", pipe}).process.output(), HasSubstr("in use by another program"));
  EXPECT_THAT(Served({map_, "+set", "com_pipefile", map_}).process.output(), HasSubstr("is not a pipe"));
  EXPECT_TRUE(std::filesystem::is_regular_file(map_));

  for (const char* piece : {"echo from ", "the pipe\r\n"}) std::ofstream(pipe) << piece;
  served.process.wait_for("from the pipe\n");
  EXPECT_EQ(served.process.end(SIGTERM), 0);
  EXPECT_FALSE(std::filesystem::exists(pipe));
}

TEST_F(Serve, TakesClientsOverIpv6) {
  if (!has_ipv6()) GTEST_SKIP() << "needs IPv6 on loopback";
  Served served({map_, "--bind", "::1"});
  join_and_signal(served, "::1", SIGINT);
}

TEST_F(Serve, HasMetricsAndHealthOnRequest) {
  Served served({map_, "--metrics", "0"});
  const int port = leading_int(served.process.wait_for("Metrics are at http://127.0.0.1:"));
  EXPECT_THAT(http(port, "GET /health"), StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(http(port, "GET /metrics"), HasSubstr("\ngentity_client_slots 8\n"));
  EXPECT_THAT(http(port, "GET /other"), StartsWith("HTTP/1.1 404"));
  EXPECT_THAT(http(port, "POST /metrics"), StartsWith("HTTP/1.1 405"));
  std::string long_head;
  for (int i = 0; i < 40; ++i) long_head += fmt::format("X-{}: {}\r\n", i, std::string(4000, 'x'));
  EXPECT_THAT(http(port, "GET /health", long_head + "\r\n"), StartsWith("HTTP/1.1 400"));

  const Finished second =
      run_gentity({"serve", map_, "--port", "0", "--home", scratch_.path(), "--metrics", std::to_string(port)});
  EXPECT_EQ(second.status, 2);
  EXPECT_THAT(second.err, HasSubstr("in use"));
}

TEST_F(Serve, ServesMetricsWhereItIsTold) {
  Served served({map_, "--metrics", "0", "--metrics-bind", "127.0.0.2"});
  const int port = leading_int(served.process.wait_for("Metrics are at http://127.0.0.2:"));
  EXPECT_THAT(http(port, "GET /health", "\r\n", "127.0.0.2"), StartsWith("HTTP/1.1 200"));
}

TEST_F(Serve, CapsItsEntitiesAndSoDoesItsRecording) {
  Served served({map_, "--max-entities", "30", "--record", scratch_.file("game.rec")});
  std::string spawns;
  for (int i = 0; i < 40; ++i) spawns += "spawn info_notnull; ";
  EXPECT_THAT(served.type(spawns + "entitylist"), AllOf(HasSubstr("the level is full"), HasSubstr("30 of 30")));
  EXPECT_EQ(served.process.end(SIGTERM), 0);
  EXPECT_EQ(run_gentity({"replay", scratch_.file("game.rec")}).status, 0);
}

TEST_F(Serve, IsListedByAMasterOnLoopbackThatQueriesItsGamePort) {
  net::q3::UdpSocket master(net::q3::Address::parse("127.0.0.1", 0));
  Served served({source_file("assets/demo.map"), "+set", "dedicated", "2", "+set", "sv_master1",
                 to_string(master.local_address())});
  net::q3::Address from;
  const auto next_text = [&] {
    std::optional<net::q3::Datagram> datagram;
    wait_until("a datagram", [&] { return (datagram = master.receive()).has_value(); });
    from = datagram->from;
    return net::q3::read_connectionless(datagram->bytes).value();
  };
  EXPECT_EQ(next_text(), "heartbeat EnemyTerritory-1\n");
  EXPECT_EQ(from.port, served.port);
  master.send(from, net::q3::write_connectionless("getinfo token"));
  EXPECT_THAT(next_text(), StartsWith("infoResponse\n\\challenge\\token\\protocol\\84\\gamename\\et"));
  EXPECT_EQ(served.process.end(SIGTERM), 0);
  EXPECT_EQ(next_text(), "heartbeat ETFlatline-1\n");
}

TEST(RunDemo, OfAWetMapIsInProtocol84) {
  const ScratchFolder folder;
  ASSERT_EQ(
      run_gentity({"run", "--game", "et", "--edition", "legacy", "--seconds", "2", "--demo", folder.file("a.dm_84")})
          .status,
      0);
  EXPECT_THAT(run_gentity({"run", "--game", "et", "--demo", folder.file("a.dm_71")}).err, HasSubstr("ends in .dm_84"));
  const std::string demo = folder.read("a.dm_84");
  const std::vector<net::q3::DemoRecord> records = net::q3::read_demo(demo, net::et::longest_message).value();
  net::et::ServerMessageReader reader;
  int snapshots = 0;
  for (const auto& [sequence, message] : records) {
    net::q3::BitReader in(message);
    snapshots += reader.read(in, sequence).snapshot != nullptr ? 1 : 0;
    EXPECT_FALSE(in.failed());
  }
  EXPECT_GE(snapshots, 20);
  EXPECT_THAT(reader.gamestate().configstrings.at(1), HasSubstr("\\fs_game\\legacy"));
}

TEST_F(Serve, TakesAMapForOpenArenasWhenToldSo) {
  EXPECT_THAT(Served({source_file("assets/demo.map"), "--game", "arena"}).process.output(), HasSubstr("Serving demo"));
}

TEST_F(Serve, RefusesWhatItCannotUseBeforeItWritesAnything) {
  const net::q3::UdpSocket busy(net::q3::Address::parse("127.0.0.1", 0));
  const std::string recording = scratch_.file("game.rec");
  const auto refuses = [&](std::vector<std::string> arguments, const char* words) {
    arguments.insert(arguments.begin(), {"serve", "--home", scratch_.path(), "--record", recording, "--port",
                                         std::to_string(busy.local_address().port)});
    const Finished run = run_gentity(arguments);
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(words));
  };
  refuses({map_}, "already in use");
  refuses({map_, "--bind", "somewhere"}, "not a numeric");
  refuses({map_, "--allow-pokes"}, "--allow-pokes needs --inspect");
  refuses({map_, "--metrics-bind", "127.0.0.2"}, "--metrics-bind needs --metrics");
  refuses({map_, "stray"}, "unexpected argument");
  refuses({map_, "+exec", "absent.cfg"}, "absent.cfg: no such config");
  refuses({source_file("assets/demo.map"), "--edition", "2.60"}, "only to ET: Legacy's clients");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch_.path()), {}), 1) << "only the map";
}

TEST_F(Serve, LoadsDebiansExampleConfigAndWithNoMapPicksOneThatClientsHave) {
  NEEDS_OPENARENA();
  EXPECT_THAT(Served({"+exec", "etc/openarena-server/server.cfg"}).process.output(),
              AllOf(HasSubstr("Serving oa_dm1"), Not(HasSubstr("warning")), Not(HasSubstr("No map was named"))));
  EXPECT_THAT(Served({}).process.output(), AllOf(HasSubstr("Serving oa_dm1"), HasSubstr("No map was named")));
}

TEST_F(Serve, FeedsTheInspectorThroughARestart) {
  Served served({map_, "--inspect", "0"});
  const int port = leading_int(served.process.wait_for("The inspector is at http://127.0.0.1:"));
  served.type("map_restart 0");
  EXPECT_THAT(http(port, "GET /api/status"), AllOf(StartsWith("HTTP/1.1 200"), HasSubstr("\"floor\"")));
  EXPECT_THAT(http(port, "POST /api/poke", json_body(R"({"kind":"use","entity":1022})")), StartsWith("HTTP/1.1 403"));
  EXPECT_EQ(served.process.end(SIGTERM), 0);
}

TEST_F(Serve, TakesPokesWhenAllowedAndNamesThemAsCauses) {
  Served served({map_, "--inspect", "0", "--allow-pokes"});
  const int port = leading_int(served.process.wait_for("The inspector is at http://127.0.0.1:"));
  const int slot = leading_int(served.type("spawn info_notnull; entitylist info_notnull"));
  EXPECT_THAT(http(port, "POST /api/poke", json_body(fmt::format(R"({{"kind":"remove","entity":{}}})", slot))),
              StartsWith("HTTP/1.1 200"));
  EXPECT_THAT(served.type("entitylist info_notnull"), HasSubstr("0 of "));
  wait_until("the poke's event", [&] {
    return http(port, "GET /api/events?kind=poke").find("is removed from outside") != std::string::npos;
  });
}

}  // namespace
}  // namespace gentity::test
