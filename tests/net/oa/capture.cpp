// The wire format against a capture of the stock client and server, and the vectors of the specification.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "gentity/player_state.hpp"
#include "net/eavesdropper.hpp"
#include "net/oa/field_names.hpp"
#include "net/oa/messages.hpp"
#include "net/q3/channel.hpp"
#include "net/q3/client_message.hpp"
#include "net/q3/connectionless.hpp"
#include "net/q3/demo_file.hpp"
#include "net/q3/text.hpp"
#include "platform/file.hpp"
#include "support/outside.hpp"

namespace gentity::net::oa {
namespace {

json fields_json(const auto& state, const auto& names, const auto& widths) {
  json object = json::object();
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (state.values[i] == 0) continue;
    object[std::string(names[i])] = widths[i] == real ? json(std::bit_cast<float>(state.values[i]))
                                                      : json(static_cast<std::int32_t>(state.values[i]));
  }
  return object;
}

json entities_json(std::span<const WireEntity> entities) {
  json object = json::object();
  for (const WireEntity& entity : entities) {
    object[std::to_string(entity.number)] = fields_json(entity, entity_field_names, entity_widths);
  }
  return object;
}

json player_json(const WirePlayer& player) {
  json object = fields_json(player, player_field_names, player_widths);
  for (const auto& [name, array] : {std::pair("stats", player.stats), std::pair("persistant", player.persistent),
                                    std::pair("ammo", player.ammo), std::pair("powerups", player.powerups)}) {
    if (array != WirePlayer::Array{}) object[name] = array;
  }
  return object;
}

void expect_snapshot(const WireSnapshot& snapshot, const json& expected) {
  EXPECT_EQ(snapshot.time, expected["serverTime"]);
  EXPECT_EQ(snapshot.flags, expected["flags"]);
  EXPECT_EQ(snapshot.hidden_areas, from_hex(expected["areaMask"].get<std::string>()));
  EXPECT_EQ(player_json(snapshot.player), expected["ps"]);
  json numbers = json::array();
  for (const WireEntity& entity : snapshot.entities) numbers.push_back(entity.number);
  EXPECT_EQ(numbers, expected["entityNumbers"]);
  if (expected.contains("entities")) {
    EXPECT_EQ(entities_json(snapshot.entities), expected["entities"]);
  }
}

struct OpenArena {
  static constexpr const q3::WireFormat& format = oa::format;
  using Reader = ServerMessageReader;

  static void expect_moves(std::span<const q3::MoveFields> sent, const json& expected) {
    json moves = json::array();
    for (const q3::MoveFields& fields : sent) {
      const Command move = format.command_from(fields);
      moves.push_back({{"serverTime", move.time.count()},
                       {"pitch", move.angles[0]},
                       {"yaw", move.angles[1]},
                       {"roll", move.angles[2]},
                       {"forward", move.forward},
                       {"right", move.right},
                       {"up", move.up},
                       {"buttons", move.buttons},
                       {"weapon", move.weapon}});
    }
    EXPECT_EQ(moves, expected);
  }
  static void expect_baselines(std::span<const WireEntity> baselines, const json& expected) {
    EXPECT_EQ(entities_json(baselines), expected);
  }
  static void expect_snapshot(const WireSnapshot& snapshot, const json& expected) {
    oa::expect_snapshot(snapshot, expected);
  }
};

TEST(Capture, DecodesToItsExpectedValuesAndCodesBack) {
  NEEDS_REFERENCE_DATA();
  const std::vector<json> datagrams = test::json_lines(test::reference_file("data/protocol/capture.jsonl"));
  const std::vector<json> expected = test::json_lines(test::reference_file("data/protocol/capture.expected.jsonl"));
  ASSERT_EQ(datagrams.size(), 744);
  Eavesdropper<OpenArena> eavesdropper;
  for (std::size_t i = 0; i < datagrams.size() && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    eavesdropper.hear(from_hex(datagrams[i]["hex"].get<std::string>()), expected.at(i));
  }
  // There the stock server reports a change from 0 to -0, which does not survive decoding.
  EXPECT_THAT(eavesdropper.coded_otherwise, testing::ElementsAre(354));
}

TEST(Capture, ItsDemoHoldsTheSameSnapshots) {
  NEEDS_REFERENCE_DATA();
  std::map<int, json> expected;
  for (const json& line : test::json_lines(test::reference_file("data/protocol/capture.expected.jsonl"))) {
    if (line.contains("snapshot")) expected[line["seq"]] = line["snapshot"];
  }
  const std::string file = read_file(test::reference_file("data/protocol/sample.dm_71"));
  const std::vector<q3::DemoRecord> records = q3::read_demo(file, longest_message).value();
  ServerMessageReader reader;
  int snapshots = 0;
  for (const auto& [sequence, bytes] : records) {
    q3::BitReader in(bytes);
    const ServerMessage message = reader.read(in, sequence);
    if (message.snapshot == nullptr) continue;
    expect_snapshot(*message.snapshot, expected.at(static_cast<int>(sequence)));
    ++snapshots;
  }
  EXPECT_EQ(snapshots, 121);
  EXPECT_FALSE(q3::read_demo(std::string_view(file).substr(0, file.size() - 9), longest_message));
}

TEST(Vectors, OfTheBitStream) {
  q3::BitWriter out;
  out.write(1023, 10);
  EXPECT_EQ(out.bytes(), from_hex("9300"));
  out.rewind(0);
  out.integer(0x12345678);
  EXPECT_EQ(out.bytes(), from_hex("4be34dc107"));
  EXPECT_EQ(q3::move_key(0, 0, "cp \""), 33273);
}

TEST(Vectors, OfTheConnectText) {
  const std::string heading = q3::write_connectionless("connect") + ' ';
  EXPECT_EQ(q3::write_connectionless("connect abracadabra"), heading + from_hex("000b868c701263636203"));
  EXPECT_EQ(q3::read_connectionless(heading + from_hex("00064474303c4601")), "connect \"\\a\\b\"");
  EXPECT_FALSE(q3::read_connectionless(heading + from_hex("000b868c70")));
  EXPECT_FALSE(q3::read_connectionless(heading + from_hex("ffff") + std::string(9000, 'x')));
}

}  // namespace
}  // namespace gentity::net::oa
