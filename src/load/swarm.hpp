// Many headless clients playing on one server over UDP, in real time.
#pragma once

#include "load/antics.hpp"
#include "load/client.hpp"
#include "load/relay.hpp"

namespace gentity::load {

struct SwarmOptions {
  net::Address server;
  int clients = 1;
  int packets_per_second = 30;  ///< From each client, with one new move in each.
  std::uint32_t seed = 1;
  std::vector<KeyValue> user_info;
  Impairment impairment;  ///< With any, each client plays through a relay of its own.
  /// Sees each snapshot that a client decodes, with the client's number on the server.
  std::function<void(int client, const oa::WireSnapshot& snapshot)> observer;
};

struct SwarmFigures {
  int playing = 0;
  int dropped = 0;
  std::string trouble;  ///< The first that any client has.
  ClientFigures sum;
};

class Swarm {
 public:
  /// Throws `InputError` if it cannot get its sockets.
  explicit Swarm(SwarmOptions options);

  /// Plays until all are in the game. Returns false if that takes too long, or one is dropped.
  bool join(Time patience);
  void play(Time span);
  void leave();
  /// Does what is due, and sleeps for a few milliseconds.
  void step();
  /// Since the swarm was made.
  [[nodiscard]] Time now() const;

  [[nodiscard]] SwarmFigures figures() const;

 private:
  struct Member {
    Client client;
    Antics antics;
    net::UdpSocket socket;
    std::optional<Relay> relay;
    net::Address peer;
    Time next_packet{};
  };

  SwarmOptions options_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::deque<Member> members_;
};

}  // namespace gentity::load
