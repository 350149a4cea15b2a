// A server of protocol 84 that says whatever a test wants, and a strict client joined to it in memory.
#pragma once

#include "net/q3/connectionless.hpp"
#include "net/q3/text.hpp"
#include "tools/load/strict/strict_client.hpp"

namespace gentity::test {

class ScriptedServer {
 public:
  using Body = std::function<void(net::q3::BitWriter&)>;
  static constexpr std::string_view system_info = R"(\sv_serverid\7\fs_game\legacy)";
  static constexpr std::string_view player_info = R"(n\a\t\2\c\2\lc\2\r\0\m\0000000\s\0000000\dn\-1\w\8)";

  explicit ScriptedServer(std::shared_ptr<load::ClientFiles> files = nullptr) : client(qport, {}, std::move(files)) {}

  void say(std::string_view text) { client.receive(net::q3::write_connectionless(text), now); }

  void connect(std::string_view info = R"(\protocol\84\gamename\et)") {
    say(fmt::format("challengeResponse {}", challenge));
    say(fmt::format("infoResponse\n{}", info));
    say("connectResponse");
  }

  void send_gamestate(std::string_view padding = "") {
    gamestate.last_command = last_command;
    send([&](auto& out) { write_gamestate(out, gamestate, net::q3::Baselines<net::et::WireEntity>()); }, padding);
  }

  /// Sends `snapshot`, 50 ms after the last.
  void send_snapshot(const net::et::WireSnapshot* base = nullptr) {
    snapshot.sequence = channel_.next_sequence();
    snapshot.time += 50;
    send([&](auto& out) { write_snapshot(out, base, snapshot, {}); });
  }

  void send_command(std::string_view text) {
    sent_[++last_command] = text;
    send([&](auto& out) { net::q3::write_command(out, last_command, text); });
  }

  void send_download(const net::q3::DownloadMessage& message) {
    send([&](auto& out) { write_download(out, message); });
  }

  /// Takes the client into the game.
  void start() {
    connect();
    send_gamestate();
    send_snapshot();
  }

  /// The body's operations, between the acknowledgement and the end.
  void send(const Body& body, std::string_view padding = "") {
    net::q3::BitWriter out;
    out.integer(static_cast<std::int32_t>(heard.size()));
    body(out);
    if (ends_messages) net::q3::write_end(out);
    std::string bytes = std::string(out.bytes()).append(padding);
    net::q3::scramble_to_client(bytes, challenge, channel_.next_sequence(), heard.empty() ? "" : heard.back());
    channel_.send(bytes, [&](std::string_view datagram) { client.receive(datagram, now); });
  }

  /// Lets the client send a move and a packet every 50 ms.
  void wait(Time span) {
    for (const Time end = now + span; now < end; now += 50ms) {
      client.move({}, now);
      client.transmit(now, [&](std::string_view datagram) { hear(datagram); });
    }
  }

  /// Adds one to the snapshot.
  net::et::WireEntity& entity(std::uint32_t number, int type,
                              std::initializer_list<std::pair<net::et::EntityField, int>> fields = {}) {
    net::et::WireEntity& added = snapshot.entities.emplace_back();
    added.number = number;
    added.set(net::et::EntityField::type, type);
    for (const auto& [field, value] : fields) added.set(field, value);
    return added;
  }

  /// For the texts that a captured message holds.
  void note_command(std::int32_t number, const std::string& text) { sent_[number] = text; }

  Time now{};
  load::StrictClient client;
  net::q3::GamestateMessage gamestate{
      .configstrings = {
          {0, R"(\mapname\a\sv_maxclients\20\g_redlimbotime\9\g_bluelimbotime\9\g_heavyWeaponRestriction\100)"},
          {1, std::string(system_info)},
          {10, "Enemy Territory"},
          {43, R"(\c0\-1\c1\-1\c2\-1\c3\-1\c4\-1\w0\-1\w1\-1\w2\-1\w3\-1\w4\-1\w5\10\m\0)"},
          {689, std::string(player_info)}}};
  net::et::WireSnapshot snapshot;
  std::int32_t last_command = 0;
  bool ends_messages = true;
  std::vector<std::string> queries;  ///< The client's connectionless packets.
  std::vector<std::string> heard;    ///< Its commands, cleaned.

 private:
  static constexpr std::uint16_t qport = 5;
  static constexpr std::int32_t challenge = 77;

  void hear(std::string_view datagram) {
    if (net::q3::is_connectionless(datagram)) return queries.push_back(net::q3::read_connectionless(datagram).value());
    std::string* bytes = channel_.receive(datagram);
    if (bytes == nullptr) return;
    net::q3::BitReader clear(*bytes);
    const net::q3::ClientHeader header = net::q3::read_client_header(clear);
    net::q3::scramble_to_server(*bytes, challenge, header.server_id, header.message_ack, sent_[header.command_ack]);
    net::q3::BitReader in(*bytes);
    net::q3::ClientMessage message;
    read_client_message(in, net::et::format, 0, message);
    for (const auto& [number, text] : message.commands) {
      if (number > std::ssize(heard)) heard.push_back(text);
    }
  }

  net::q3::Channel channel_{net::q3::Channel::Side::server, qport, net::et::longest_message};
  std::map<std::int32_t, std::string> sent_;
};

}  // namespace gentity::test
