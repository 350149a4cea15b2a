// The strict client beside the real one: it takes what the real server sent, and says what the real client said.
#include <gmock/gmock.h>

#include <sstream>

#include "net/q3/pak_checksum.hpp"
#include "platform/file.hpp"
#include "support/net/legacy_states.hpp"
#include "support/outside.hpp"
#include "tools/load/scripted_server.hpp"
#include "tools/load/strict/check_configstrings.hpp"

namespace gentity::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::StartsWith;

/// Sends the real server's messages bit for bit, but for their first number, which acknowledges our client's commands.
void replay_capture(ScriptedServer& server, const std::string& name) {
  const std::vector<json> datagrams = json_lines(reference_file("data/legacy/capture/" + name + ".jsonl.gz"));
  std::istringstream lines(read_file(reference_file("data/legacy/capture/" + name + ".expected.jsonl.gz")));
  server.ends_messages = false;
  std::size_t i = 0;
  for (std::string line; std::getline(lines, line) && server.client.phase() != load::ClientConnection::Phase::gone;
       ++i) {
    if (datagrams.at(i)["dir"] != "s2c") continue;
    // The states are most of a line, and of no use here.
    if (const std::size_t states = line.find(",\"snapshot\":"); states != std::string::npos) {
      line = line.substr(0, states) + line.substr(line.rfind(",\"bits\":"));
    }
    const json expected = json::parse(line);
    server.wait(Time(datagrams[i]["ms"].get<int>()) - server.now);
    if (expected["kind"] == "connectionless") {
      const std::string text = expected["text"];
      server.say(text.starts_with("challengeResponse") ? "challengeResponse 77" : text);
    } else if (expected["kind"] == "message") {
      for (const json& command : expected["commands"]) server.note_command(command[0], command[1]);
      const std::string plain = from_hex(expected["plain"].get<std::string>());
      net::q3::BitReader in(plain);
      in.integer();
      server.send([&, bits = expected["bits"].get<std::size_t>()](net::q3::BitWriter& out) {
        while (in.bit_count() < bits) out.bit(in.bit());
      });
    }
  }
}

std::shared_ptr<load::ClientFiles> reference_paks() {
  return std::make_shared<load::ClientFiles>(GameKind::et, std::vector{reference_file("data/et/pk3")});
}

TEST(StrictClient, PlaysTheRealServersRoundAndSaysWhatTheRealClientSaid) {
  NEEDS_REFERENCE_DATA();
  ScriptedServer server(reference_paks());
  replay_capture(server, "round");
  EXPECT_EQ(server.client.error(), "disconnected");
  EXPECT_EQ(server.client.stats().gamestates, 2);
  EXPECT_GT(server.client.stats().snapshots, 1100);
  EXPECT_THAT(server.queries, testing::IsSupersetOf({"getchallenge"}));
  for (const char* verb :
       {"cp 1744 ", "cp 69208 ", "userinfo \"", "weaponstats", "scores", "impt", "impkd", "imwa", "imws 0"}) {
    EXPECT_THAT(server.heard, testing::Contains(StartsWith(verb)));
  }
}

TEST(StrictClient, PlaysTheRealServersStopwatchMatch) {
  NEEDS_REFERENCE_DATA();
  ScriptedServer server(reference_paks());
  replay_capture(server, "stopwatch");
  EXPECT_EQ(server.client.error(), "disconnected");
  EXPECT_GT(server.client.stats().snapshots, 3500);
  EXPECT_THAT(server.heard, testing::Contains("weaponstats").Times(2));
}

/// What one client of a recording has been sent so far.
struct RecordedView {
  load::CommandChecker commands;
  load::SnapshotChecker snapshots;
  std::map<std::uint32_t, net::et::WireEntity> entities;
  net::et::WireSnapshot snapshot;

  void take_configstrings(const json& texts) {
    for (const auto& [index, text] : texts.items()) {
      load::check_configstring(std::stoi(index), text.get<std::string>(), nullptr);
      snapshots.note_configstring(std::stoi(index), text.get<std::string>());
    }
  }

  void take(const json& sent) {
    for (const std::string text : sent.value("commands", json::array())) commands.check(net::q3::split_command(text));
    take_configstrings(sent.value("configstrings", json::object()));
    if (sent.contains("ps")) snapshot.player = legacy_player(sent["ps"], snapshot.player);
    for (const std::uint32_t number : sent.value("gone", json::array())) entities.erase(number);
    const json changed = sent.value("entities", json::object());
    for (const auto& [number, state] : changed.items())
      entities[std::stoi(number)] = legacy_entity(state, std::stoi(number));
    snapshot.entities.clear();
    for (const auto& [number, entity] : entities) snapshot.entities.push_back(entity);
    snapshots.check(snapshot);
  }
};

TEST(StrictClient, FindsNoFaultInWhatTheRealServerSentInAnyDeed) {
  NEEDS_REFERENCE_DATA();
  int deeds = 0;
  for (const auto& file : std::filesystem::directory_iterator(reference_file("data/legacy/deeds"))) {
    const std::vector<json> lines = json_lines(file.path());
    RecordedView view;
    EXPECT_NO_THROW({
      view.take_configstrings(lines.front()["configstrings"]);
      for (const json& line : std::span(lines).subspan(1)) {
        if (line.contains("sent") && line["sent"].contains("0")) view.take(line["sent"]["0"]);
      }
    }) << file.path();
    ++deeds;
  }
  EXPECT_EQ(deeds, 38);
}

TEST(StrictClient, JoinsAsTheRealOneDoes) {
  ScriptedServer server;
  server.wait(50ms);
  server.say("challengeResponse 77");
  server.wait(50ms);
  server.say("infoResponse\n\\protocol\\84\\gamename\\et");
  server.wait(50ms);
  EXPECT_THAT(server.queries, ElementsAre("getchallenge", "getinfo 77", testing::HasSubstr(R"(\protocol\84\)")));
  EXPECT_THAT(server.queries.back(), testing::HasSubstr(R"(\etVersion\ET Legacy v2.85.0 )"));
  server.start();
  server.client.choose({.team = Team::blue, .player_class = 2, .main_weapon = 8, .side_arm = 7});
  server.wait(50ms);
  EXPECT_THAT(server.heard, ElementsAre(StartsWith("cp 7 "), testing::HasSubstr(R"(\cg_uinfo\15 0 125)"), "obj -1",
                                        "setspawnpt 0", "team b 2 8 7"));
}

TEST(StrictClient, StopsTryingOnlyAtAFinalRefusal) {
  ScriptedServer server;
  server.say("print\nServer is full.\n");
  EXPECT_EQ(server.client.phase(), load::ClientConnection::Phase::challenging);
  server.say("print\n[err_dialog]Banned.\n");
  EXPECT_EQ(server.client.phase(), load::ClientConnection::Phase::gone);
  EXPECT_EQ(server.client.error(), "Banned.");
}

TEST(StrictClient, DownloadsWhatItLacksBesideAFileOfTheSameName) {
  NEEDS_REFERENCE_DATA();
  const ScratchFolder folder;
  folder.write("legacy/karsiah_te2.pk3", "somebody's own");
  ScriptedServer server(
      std::make_shared<load::ClientFiles>(GameKind::et, std::vector<std::filesystem::path>(), folder.path()));
  server.gamestate.checksum_feed = 9;
  server.gamestate.configstrings[0].insert(0, R"(\mapname\karsiah_te2)");
  const std::string checksums = "1218832228 -1238305459";
  const std::string names = "etmain/pak0 legacy/karsiah_te2";
  server.gamestate.configstrings[1] +=
      fmt::format(R"(\sv_referencedPaks\{0}\sv_referencedPakNames\{1}\sv_paks\{0}\sv_pakNames\{1})", checksums, names);
  server.connect();
  server.send_gamestate();
  server.wait(50ms);
  EXPECT_THAT(server.heard, ElementsAre("download legacy/karsiah_te2.pk3"));

  const std::filesystem::path original = reference_file("data/et/pk3/karsiah_te2.pk3");
  const std::string bytes = read_file(original);
  constexpr std::size_t block_size = 16'000;
  int number = 0;
  for (std::size_t offset = 0; offset < bytes.size(); offset += block_size, server.wait(50ms)) {
    server.send_download(net::q3::DownloadBlock{number + 1, 0, "too early"});
    server.send_download(
        net::q3::DownloadBlock{number++, static_cast<std::int32_t>(bytes.size()), bytes.substr(offset, block_size)});
  }
  server.send_download(net::q3::DownloadBlock{number});
  server.wait(50ms);
  EXPECT_THAT(std::span(server.heard).last(2), ElementsAre(fmt::format("nextdl {}", number), "donedl"));
  server.send_gamestate();
  server.send_snapshot();
  server.wait(50ms);
  EXPECT_EQ(server.client.phase(), load::ClientConnection::Phase::playing) << server.client.error();
  EXPECT_EQ(folder.read("legacy/karsiah_te2.pk3"), "somebody's own");
  EXPECT_TRUE(folder.read("legacy/karsiah_te2.b630f54d.pk3") == bytes);
  const std::int32_t salted = net::q3::pak_checksum(open_archive(original)->archive()->crcs, 9);
  EXPECT_THAT(server.heard, testing::Contains(fmt::format("cp 7 {0} {0} @ {0} {1}", salted, salted ^ 9 ^ 1)));
}

}  // namespace
}  // namespace gentity::test
