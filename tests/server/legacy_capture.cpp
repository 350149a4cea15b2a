// The real ET: Legacy client's datagrams are given to the server, in order.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/core/text.hpp"
#include "gentity/match.hpp"
#include "net/q3/connectionless.hpp"
#include "net/q3/game_state.hpp"
#include "net/q3/text.hpp"
#include "server/bare_client.hpp"
#include "server/game_folder.hpp"
#include "support/net/legacy_states.hpp"

namespace gentity::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

std::string bytes_of_hex(const std::string& hex) {
  std::string bytes(hex.size() / 2, '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = static_cast<char>(std::stoi(hex.substr(2 * i, 2), nullptr, 16));
  return bytes;
}

/// Each datagram is unscrambled with the real server's keys, and scrambled again with ours. On the way it gets our
/// challenge, pak checksums, server ids and acknowledgements, and its moves get our clock's reading. Our frames follow
/// the real server's.
class CaptureFeeder {
 public:
  CaptureFeeder(GameFolder& folder, const std::string& name)
      : folder_(folder),
        lan_(*folder.lan),
        datagrams_(json_lines(reference_file(fmt::format("data/legacy/capture/{}.jsonl.gz", name)))),
        decoded_(json_lines(reference_file(fmt::format("data/legacy/capture/{}.expected.jsonl.gz", name)))) {}

  /// Up to and including the datagram of this index.
  void feed_until(std::size_t last) {
    for (; next_ <= last; ++next_) {
      const std::string datagram = bytes_of_hex(datagrams_.at(next_)["hex"]);
      if (datagrams_[next_]["dir"] == "s2c") {
        follow_real_server(decoded_[next_]);
      } else if (net::q3::is_connectionless(datagram)) {
        feed_handshake(net::q3::read_connectionless(datagram).value());
      } else {
        feed_message(datagram);
      }
    }
  }

  std::vector<std::string> handshake;  ///< Our answers.
  std::optional<BareClient> client;
  Vec3 real_origin;

 private:
  void feed_handshake(std::string text) {
    if (!challenge_.empty()) text = replaced(text, std::to_string(real_challenge_), challenge_);
    handshake.push_back(lan_.ask(text, address_).at(0));
    if (handshake.size() == 1) challenge_ = net::q3::split_command(handshake[0]).at(1);
    if (handshake.back() != "connectResponse") return;
    const std::vector<KeyValue> info = net::q3::read_info(net::q3::split_command(text).at(1));
    const auto qport = static_cast<std::uint16_t>(leading_int(net::q3::info_value(info, "qport")));
    real_channel_.emplace(net::q3::Channel::Side::server, qport, net::et::longest_message);
    client.emplace(lan_, address_, qport, leading_int(challenge_));
    client->sends_by_itself = false;
  }

  void follow_real_server(const json& message) {
    const std::string text = message.value("text", "");
    if (text.starts_with("challengeResponse")) real_challenge_ = leading_int(net::q3::split_command(text).at(1));
    for (const json& command : message.value("commands", json::array())) real_commands_[command[0]] = command[1];
    if (message.contains("gamestate")) real_feed_ = message["gamestate"]["checksumFeed"];
    if (!message.contains("snapshot") || (message["snapshot"]["flags"].get<int>() & 2) != 0) {
      if (message["kind"] == "message") lan_.play(Lan::tick);
      return;
    }
    const Time time(message["snapshot"]["serverTime"].get<int>());
    real_origin = legacy_player(message["snapshot"]["ps"]).get_vector(net::et::PlayerField::origin_x);
    // The real server's clock goes on through a change of map, where ours starts over.
    const auto follow_clock = [&] {
      if (std::exchange(maps_, lan_.server->game_state().map_count()) != maps_) clock_lead_ = time - lan_.level().now();
    };
    for (follow_clock(); lan_.level().now() + clock_lead_ < time; follow_clock()) lan_.play(Lan::tick);
  }

  void feed_message(const std::string& datagram) {
    std::string* const bytes = real_channel_->receive(datagram);
    ASSERT_NE(bytes, nullptr) << next_;
    real_channel_->accept();
    net::q3::BitReader clear(*bytes);
    const net::q3::ClientHeader header = net::q3::read_client_header(clear);
    const std::string& key = real_commands_[header.command_ack];
    net::q3::scramble_to_server(*bytes, real_challenge_, header.server_id, header.message_ack, key);
    net::q3::BitReader in(*bytes);
    net::q3::ClientMessage message;
    read_client_message(in, net::et::format, net::q3::move_key(real_feed_, header.message_ack, key), message);
    ASSERT_FALSE(in.failed()) << next_;

    const std::int32_t server_id = server_ids_.try_emplace(header.server_id, client->server_id()).first->second;
    for (const auto& [number, text] : message.commands) {
      if (number <= last_command_) continue;
      last_command_ = number;
      client->say(!text.starts_with("cp ")
                      ? text
                      : folder_.pure_answer(server_id, client->gamestate.checksum_feed,
                                            {std::string(GameFolder::mod_pak), "etmain/pak0.pk3"}));
    }
    for (net::q3::MoveFields& move : message.moves) {
      if (move.time != 0) move.time -= static_cast<std::int32_t>(clock_lead_.count());
    }
    client->send(server_id, message.moves, message.has_base);
  }

  GameFolder& folder_;
  Lan& lan_;
  const net::q3::Address address_ = Lan::address(1);
  std::vector<json> datagrams_;
  std::vector<json> decoded_;
  std::size_t next_ = 0;

  std::optional<net::q3::Channel> real_channel_;
  std::int32_t real_challenge_ = 0;
  std::int32_t real_feed_ = 0;
  std::map<int, std::string> real_commands_;
  std::string challenge_;
  std::map<std::int32_t, std::int32_t> server_ids_{{0, 0}};
  std::int32_t last_command_ = 0;
  std::uint64_t maps_ = 1;
  Time clock_lead_{};
};

class RealClient : public testing::Test {
 protected:
  /// With the settings of the captures.
  Lan& start(std::string_view commands) {
    folder_.write_mod_pak();
    folder_.write_pak("etmain/pak0.pk3", {{"a.tga", "art"}});
    for (const char* pak : {"karsiah_te2.pk3", "supply.pk3"}) {
      std::filesystem::copy_file(reference_file("data/et/pk3") / pak, folder_.files.path() / "etmain" / pak);
    }
    return folder_.start(fmt::format("sv_pure 1; sv_cheats 1; {}", commands));
  }

  GameFolder folder_{GameKind::et};
};

TEST_F(RealClient, JoinsWinsARoundAndFollowsToTheNextMap) {
  NEEDS_REFERENCE_DATA();
  Lan& lan = start("map karsiah_te2; set nextmap \"map supply\"");
  CaptureFeeder feeder(folder_, "round");
  feeder.feed_until(12);
  ASSERT_THAT(feeder.handshake, ElementsAre(testing::StartsWith("challengeResponse "),
                                            HasSubstr(R"(\protocol\84\gamename\et)"), "connectResponse"));
  BareClient& client = *feeder.client;
  const auto state = [&] { return client.info(21, "gamestate"); };
  const auto distance_from_real = [&] {
    return length(client.snapshot.player.get_vector(net::et::PlayerField::origin_x) - feeder.real_origin);
  };

  feeder.feed_until(313);
  ASSERT_TRUE(client.player()) << client.error;
  EXPECT_EQ(client.info(689, "n") + client.info(689, "t"), "Player3");
  EXPECT_LT(distance_from_real(), 1) << "a newcomer's view";
  feeder.feed_until(700);
  EXPECT_TRUE(client.has_heard("portalcampos -1 1688 -1184 224"));
  EXPECT_THAT(client.gamestate.configstrings[689], HasSubstr(R"(t\2\c\2\lc\2)"));
  EXPECT_EQ(state(), "1");

  feeder.feed_until(800);
  EXPECT_TRUE(client.has_heard("map_restart"));
  EXPECT_EQ(state(), "0");
  feeder.feed_until(1480);
  EXPECT_LT(distance_from_real(), 20) << "after sprinting, jumping and crouching";
  feeder.feed_until(1817);
  EXPECT_LT(distance_from_real(), 20) << "after crawling";
  for (const char* text : {"hello 100.\" 0", "vchat 0 0 Hi", "sc0 ", "tinfo ", "entnfo "}) {
    EXPECT_TRUE(client.has_heard(text)) << text;
  }

  feeder.feed_until(2990);
  EXPECT_TRUE(client.has_heard("cpm \"Allies have transmitted both Documents!\" 13"));
  EXPECT_EQ(client.info(14, "w") + state(), "13");
  for (const char* text : {"impt ", "impkd1 ", "imwa ", "imws "}) EXPECT_TRUE(client.has_heard(text)) << text;

  feeder.feed_until(3376);
  EXPECT_EQ(client.info(0, "mapname"), "supply");
  EXPECT_GT(client.snapshots, 50);
  EXPECT_THAT(client.gamestate.configstrings[689], HasSubstr(R"(t\2\c\2\lc\2)"));
  EXPECT_EQ(client.error, "");
  feeder.feed_until(3380);
  EXPECT_THAT(lan.notes, HasSubstr("(Player) is gone: disconnected"));
}

TEST_F(RealClient, PlaysBothRoundsOfAStopwatchMatch) {
  NEEDS_REFERENCE_DATA();
  start("g_gametype 3; map karsiah_te2");
  CaptureFeeder feeder(folder_, "stopwatch");
  const auto at = [&](std::size_t datagram) {
    feeder.feed_until(datagram);
    const BareClient& client = feeder.client.value();
    return fmt::format("state {}, round {}, team {}{}", client.info(21, "gamestate"), client.info(21, "g_currentRound"),
                       client.info(689, "t"), client.error);
  };
  EXPECT_EQ(at(1500), "state 0, round 0, team 2");
  EXPECT_EQ(at(3100), "state 3, round 1, team 2");
  EXPECT_EQ(at(3800), "state 1, round 1, team 1");
  EXPECT_EQ(at(5500), "state 0, round 1, team 1");
  EXPECT_EQ(at(7200), "state 3, round 0, team 1");
  EXPECT_EQ(at(10'800), "state 1, round 0, team 1");
  EXPECT_EQ(at(12'500), "state 0, round 0, team 1");
}

}  // namespace
}  // namespace gentity::test
