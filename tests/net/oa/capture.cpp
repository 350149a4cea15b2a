// The wire format against a capture of the stock client and server, and the vectors of the specification.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <fstream>

#include "gentity/player_state.hpp"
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

using nlohmann::json;

// clang-format off
constexpr std::array entity_names{
    "pos.trTime", "pos.trBase[0]", "pos.trBase[1]", "pos.trDelta[0]", "pos.trDelta[1]", "pos.trBase[2]",
    "apos.trBase[1]", "pos.trDelta[2]", "apos.trBase[0]", "event", "angles2[1]", "eType", "torsoAnim", "eventParm",
    "legsAnim", "groundEntityNum", "pos.trType", "eFlags", "otherEntityNum", "weapon", "clientNum", "angles[1]",
    "pos.trDuration", "apos.trType", "origin[0]", "origin[1]", "origin[2]", "solid", "powerups", "modelindex",
    "otherEntityNum2", "loopSound", "generic1", "origin2[2]", "origin2[0]", "origin2[1]", "modelindex2", "angles[0]",
    "time", "apos.trTime", "apos.trDuration", "apos.trBase[2]", "apos.trDelta[0]", "apos.trDelta[1]", "apos.trDelta[2]",
    "time2", "angles[2]", "angles2[0]", "angles2[2]", "constantLight", "frame",
};
constexpr std::array player_names{
    "commandTime", "origin[0]", "origin[1]", "bobCycle", "velocity[0]", "velocity[1]", "viewangles[1]", "viewangles[0]",
    "weaponTime", "origin[2]", "velocity[2]", "legsTimer", "pm_time", "eventSequence", "torsoAnim", "movementDir",
    "events[0]", "legsAnim", "events[1]", "pm_flags", "groundEntityNum", "weaponstate", "eFlags", "externalEvent",
    "gravity", "speed", "delta_angles[1]", "externalEventParm", "viewheight", "damageEvent", "damageYaw", "damagePitch",
    "damageCount", "generic1", "pm_type", "delta_angles[0]", "delta_angles[2]", "torsoTimer", "eventParms[0]",
    "eventParms[1]", "clientNum", "weapon", "viewangles[2]", "grapplePoint[0]", "grapplePoint[1]", "grapplePoint[2]",
    "jumppad_ent", "loopSound",
};
// clang-format on

std::string from_hex(std::string_view hex) {
  std::string bytes;
  for (; !hex.empty(); hex.remove_prefix(2)) bytes += static_cast<char>(std::stoi(std::string(hex, 0, 2), nullptr, 16));
  return bytes;
}

std::vector<json> read_lines(std::string_view name) {
  std::ifstream file(test::reference_file(name));
  std::vector<json> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(json::parse(line));
  return lines;
}

json fields_json(const auto& state, const auto& names, const auto& widths) {
  json object = json::object();
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (state.values[i] == 0) continue;
    object[names[i]] = widths[i] == real ? json(std::bit_cast<float>(state.values[i]))
                                         : json(static_cast<std::int32_t>(state.values[i]));
  }
  return object;
}

json entities_json(std::span<const WireEntity> entities) {
  json object = json::object();
  for (const WireEntity& entity : entities) {
    object[std::to_string(entity.number)] = fields_json(entity, entity_names, entity_widths);
  }
  return object;
}

json player_json(const WirePlayer& player) {
  json object = fields_json(player, player_names, player_widths);
  for (const auto& [name, array] : {std::pair("stats", player.stats), std::pair("persistant", player.persistent),
                                    std::pair("ammo", player.ammo), std::pair("powerups", player.powerups)}) {
    if (array != WirePlayer::Array{}) object[name] = array;
  }
  return object;
}

json commands_json(const std::vector<q3::NumberedCommand>& commands) {
  json list = json::array();
  for (const auto& [number, text] : commands) list.push_back({number, text});
  return list;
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

bool same_bits(const q3::BitWriter& ours, std::string_view theirs, std::size_t bits) {
  const unsigned last = (ours.bytes().back() ^ theirs.at(bits / 8)) & ((1U << bits % 8) - 1);
  return ours.bit_count() == bits && ours.bytes().substr(0, bits / 8) == theirs.substr(0, bits / 8) && last == 0;
}

/// Follows both directions of a connection, as someone on the wire would.
class Eavesdropper {
 public:
  void hear(const std::string& datagram, const json& expected) {
    if (q3::is_connectionless(datagram)) return hear_connectionless(datagram, expected);
    const bool is_from_client = expected["dir"] == "c2s";
    q3::Channel& channel = is_from_client ? *from_client_ : from_server_;
    std::string* bytes = channel.receive(datagram);
    ASSERT_EQ(json(bytes == nullptr ? "fragment" : "message"), expected["kind"]);
    if (bytes == nullptr) return;
    channel.accept();
    EXPECT_EQ(channel.arriving(), expected["seq"]);
    const q3::BitWriter again = is_from_client ? hear_client(*bytes, expected) : hear_server(*bytes, expected);
    EXPECT_EQ(*bytes, from_hex(expected["plain"].get<std::string>()));
    if (!same_bits(again, *bytes, expected["bits"])) coded_otherwise.push_back(expected["i"]);
  }

  std::vector<int> coded_otherwise;

 private:
  void hear_connectionless(const std::string& datagram, const json& expected) {
    const std::string text = q3::read_connectionless(datagram).value();
    EXPECT_EQ(json(text), expected["text"]);
    if (!text.starts_with("connect ")) return;
    // The unused bits of the last byte are arbitrary.
    EXPECT_THAT(q3::write_connectionless(text), testing::StartsWith(datagram.substr(0, datagram.size() - 1)));
    const std::vector<KeyValue> info = q3::read_info(q3::split_command(text).at(1));
    challenge_ = std::stoi(std::string(q3::info_value(info, "challenge")));
    from_client_.emplace(q3::Channel::Side::server, std::stoi(std::string(q3::info_value(info, "qport"))),
                         longest_message);
  }

  q3::BitWriter hear_client(std::string& bytes, const json& expected) {
    q3::BitReader clear(bytes);
    const q3::ClientHeader header = q3::read_client_header(clear);
    EXPECT_EQ(json({header.server_id, header.message_ack, header.command_ack}),
              json({expected["serverId"], expected["messageAck"], expected["commandAck"]}));
    const std::string& text = server_commands_[header.command_ack];
    q3::scramble_to_server(bytes, challenge_, header.server_id, header.message_ack, text);
    const std::int32_t key = q3::move_key(feeds_[header.server_id], header.message_ack, text);
    q3::BitReader in(bytes);
    q3::ClientMessage message;
    read_client_message(in, format, key, message);
    EXPECT_FALSE(in.failed());
    EXPECT_EQ(commands_json(message.commands), expected["commands"]);
    for (const auto& [number, command] : message.commands) client_commands_[number] = command;

    json moves = json::array();
    for (const q3::MoveFields& fields : message.moves) {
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
    EXPECT_EQ(moves, expected.value("usercmds", json::array()));
    EXPECT_EQ(message.has_base, expected.value("moveOp", 0) == 2);
    EXPECT_EQ(key, expected.value("key", key));
    q3::BitWriter again;
    write_client_message(again, format, key, message);
    return again;
  }

  q3::BitWriter hear_server(std::string& bytes, const json& expected) {
    const std::uint32_t sequence = from_server_.arriving();
    q3::scramble_to_client(bytes, challenge_, sequence, client_commands_[q3::BitReader(bytes).integer()]);
    q3::BitReader in(bytes);
    const ServerMessage message = reader_.read(in, sequence);
    EXPECT_FALSE(in.failed());
    EXPECT_EQ(message.command_ack, expected["commandAck"]);
    EXPECT_EQ(commands_json(message.commands), expected["commands"]);
    EXPECT_EQ(message.has_gamestate, expected.contains("gamestate"));
    EXPECT_EQ(message.snapshot != nullptr, expected.contains("snapshot"));

    q3::BitWriter again;
    again.integer(message.command_ack);
    for (const auto& [number, text] : message.commands) {
      q3::write_command(again, number, server_commands_[number] = text);
      if (text.starts_with("cs 1 ")) note_server_id(q3::split_command(text).at(2));
    }
    if (message.has_gamestate) {
      expect_gamestate(expected["gamestate"]);
      write_gamestate(again, reader_.gamestate(), reader_.baselines());
    }
    if (message.snapshot != nullptr) {
      expect_snapshot(*message.snapshot, expected["snapshot"]);
      write_snapshot(again, message.base, *message.snapshot, reader_.baselines());
    }
    q3::write_end(again);
    return again;
  }

  void expect_gamestate(const json& expected) {
    const q3::GamestateMessage& state = reader_.gamestate();
    json texts;
    for (const auto& [index, text] : state.configstrings) texts[std::to_string(index)] = text;
    EXPECT_EQ(json({{"commandSequence", state.last_command},
                    {"configstrings", texts},
                    {"baselines", entities_json(reader_.baselines().all())},
                    {"clientNum", state.client},
                    {"checksumFeed", state.checksum_feed}}),
              expected);
    note_server_id(state.configstrings.at(q3::configstring::system_info));
  }

  void note_server_id(std::string_view info) {
    feeds_[std::stoi(std::string(q3::info_value(q3::read_info(info), "sv_serverid")))] =
        reader_.gamestate().checksum_feed;
  }

  std::int32_t challenge_ = 0;
  std::optional<q3::Channel> from_client_;
  q3::Channel from_server_{q3::Channel::Side::client, 0, longest_message};
  ServerMessageReader reader_;
  std::map<int, std::string> client_commands_;
  std::map<int, std::string> server_commands_;
  std::map<int, std::int32_t> feeds_;  ///< By server id.
};

TEST(Capture, DecodesToItsExpectedValuesAndCodesBack) {
  NEEDS_REFERENCE_DATA();
  const std::vector<json> datagrams = read_lines("data/protocol/capture.jsonl");
  const std::vector<json> expected = read_lines("data/protocol/capture.expected.jsonl");
  ASSERT_EQ(datagrams.size(), 744);
  Eavesdropper eavesdropper;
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
  for (const json& line : read_lines("data/protocol/capture.expected.jsonl")) {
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
