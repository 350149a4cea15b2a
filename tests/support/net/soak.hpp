// A server and load clients in one thread, joined by UDP relays that lose, repeat and reorder datagrams.
#pragma once

#include "net/oa/game_state.hpp"
#include "protocols/protocols.hpp"
#include "server/server.hpp"
#include "support/outside.hpp"
#include "tools/load/swarm.hpp"

namespace gentity::test {

class Soak {
 public:
  static constexpr load::Impairment line{.loss_percent = 20, .duplicate_percent = 10, .delay = 20ms, .jitter = 60ms};

  Soak(const std::string& map, int clients)
      : socket_(net::q3::Address::parse("127.0.0.1", 0)),
        server({.protocols = server::all_protocols(),
                .map = map,
                .settings = {{"sv_maxclients", "64"}, {"fraglimit", "0"}},
                .home = home_.path(),
                .seed = 1},
               {.send = [this](const net::q3::Address& to, std::string_view bytes) { socket_.send(to, bytes); }}),
        swarm({.server = socket_.local_address(),
               .clients = clients,
               .impairment = line,
               .observer = [this](int client, const net::oa::WireSnapshot& snapshot) {
                 ++(digest(snapshot) == sent(client, snapshot.sequence) ? equal : different);
               }}) {
    server.start(swarm.now());
    dynamic_cast<net::oa::GameState&>(server.game_state()).on_snapshot = [this](int client,
                                                                                const net::oa::WireSnapshot& snapshot) {
      sent(client, snapshot.sequence) = digest(snapshot);
    };
  }

  /// Returns whether the condition came true in time.
  bool play_until(Time patience, const auto& condition) {
    for (const Time end = swarm.now() + patience; swarm.now() < end && !condition(); swarm.step()) {
      while (const auto datagram = socket_.receive()) server.receive(datagram->from, datagram->bytes, swarm.now());
      server.advance(swarm.now());
    }
    return condition();
  }

  void play(Time span) {
    play_until(span, [] { return false; });
  }

 private:
  static constexpr std::size_t snapshots_kept = 64;

  /// Of every field. Keeping whole snapshots would dwarf the memory that is being watched.
  static std::size_t digest(const net::oa::WireSnapshot& snapshot) {
    const auto of = [](const auto* plain, std::size_t count) {
      return std::hash<std::string_view>()({reinterpret_cast<const char*>(plain), count * sizeof(*plain)});
    };
    std::size_t sum = 0;
    for (const std::size_t part : {of(&snapshot.time, 1), of(&snapshot.flags, 1), of(&snapshot.player, 1),
                                   of(snapshot.hidden_areas.data(), snapshot.hidden_areas.size()),
                                   of(snapshot.entities.data(), snapshot.entities.size())}) {
      sum = sum * 31 + part;
    }
    return sum;
  }

  std::size_t& sent(int client, std::uint32_t sequence) {
    return sent_.at(client * snapshots_kept + sequence % snapshots_kept);
  }

  ScratchFolder home_;
  net::q3::UdpSocket socket_;
  std::array<std::size_t, max_clients * snapshots_kept> sent_{};

 public:
  server::Server server;
  load::Swarm swarm;
  /// Of the snapshots that clients decoded, beside those that the server meant to send.
  std::uint64_t equal = 0;
  std::uint64_t different = 0;
};

}  // namespace gentity::test
