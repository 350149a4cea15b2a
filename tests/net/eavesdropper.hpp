// Follows both directions of a captured connection, as someone on the wire would. It compares each datagram with what
// it is expected to hold, and codes it again.
#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "net/q3/channel.hpp"
#include "net/q3/client_message.hpp"
#include "net/q3/connectionless.hpp"
#include "net/q3/server_message.hpp"
#include "net/q3/text.hpp"
#include "support/net/legacy_states.hpp"

namespace gentity::net {

using nlohmann::json;
using test::from_hex;

inline json commands_json(const std::vector<q3::NumberedCommand>& commands) {
  json list = json::array();
  for (const auto& [number, text] : commands) list.push_back({number, text});
  return list;
}

inline bool same_bits(const q3::BitWriter& ours, std::string_view theirs, std::size_t bits) {
  const unsigned last = (ours.bytes().back() ^ theirs.at(bits / 8)) & ((1U << bits % 8) - 1);
  return ours.bit_count() == bits && ours.bytes().substr(0, bits / 8) == theirs.substr(0, bits / 8) && last == 0;
}

/// `Protocol` has the `format`, a `Reader`, and `expect_moves`, `expect_baselines` and `expect_snapshot`.
template <class Protocol>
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
                         Protocol::format.longest_message);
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
    read_client_message(in, Protocol::format, key, message);
    EXPECT_FALSE(in.failed());
    EXPECT_EQ(commands_json(message.commands), expected["commands"]);
    for (const auto& [number, command] : message.commands) client_commands_[number] = command;

    Protocol::expect_moves(message.moves, expected.value("usercmds", json::array()));
    EXPECT_EQ(message.has_base, expected.value("moveOp", 0) == 2);
    EXPECT_EQ(key, expected.value("key", key));
    q3::BitWriter again;
    write_client_message(again, Protocol::format, key, message);
    return again;
  }

  q3::BitWriter hear_server(std::string& bytes, const json& expected) {
    const std::uint32_t sequence = from_server_.arriving();
    q3::scramble_to_client(bytes, challenge_, sequence, client_commands_[q3::BitReader(bytes).integer()]);
    q3::BitReader in(bytes);
    const auto message = reader_.read(in, sequence);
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
      Protocol::expect_snapshot(*message.snapshot, expected["snapshot"]);
      write_snapshot(again, message.base, *message.snapshot, reader_.baselines());
    }
    q3::write_end(again);
    return again;
  }

  void expect_gamestate(json expected) {
    Protocol::expect_baselines(reader_.baselines().all(), expected["baselines"]);
    expected.erase("baselines");
    const q3::GamestateMessage& state = reader_.gamestate();
    json texts;
    for (const auto& [index, text] : state.configstrings) texts[std::to_string(index)] = text;
    EXPECT_EQ(json({{"commandSequence", state.last_command},
                    {"configstrings", texts},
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
  q3::Channel from_server_{q3::Channel::Side::client, 0, Protocol::format.longest_message};
  typename Protocol::Reader reader_;
  std::map<int, std::string> client_commands_;
  std::map<int, std::string> server_commands_;
  std::map<int, std::int32_t> feeds_;  ///< By server id.
};

}  // namespace gentity::net
