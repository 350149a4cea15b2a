// Many headless clients playing on one server over UDP, in real time.
#pragma once

#include "tools/load/headless_client.hpp"
#include "tools/load/random_input.hpp"
#include "tools/load/relay.hpp"

namespace gentity::load {

struct SwarmOptions {
  net::q3::Address server;
  int clients = 1;
  int packets_per_second = 30;  ///< From each client, with one new move in each.
  std::uint32_t seed = 1;
  std::vector<KeyValue> user_info;
  Impairment impairment;  ///< With any, each client plays through a relay of its own.
  /// Sees each snapshot that a client decodes, with the client's number on the server.
  std::function<void(int client, const oa::WireSnapshot& snapshot)> observer;
};

struct SwarmStats {
  int playing = 0;
  int dropped = 0;
  std::string error;  ///< The first that any client has.
  ClientStats sum;
};

class Swarm {
 public:
  /// Throws `InputError` if it cannot get its sockets.
  explicit Swarm(SwarmOptions options);

  /// Plays until all are in the game. Returns false if that takes too long, or one is dropped.
  bool join(Time timeout);
  void play(Time span);
  void leave();
  /// Does what is due, and sleeps for a few milliseconds.
  void step();
  /// Since the swarm was made.
  [[nodiscard]] Time now() const;

  [[nodiscard]] SwarmStats stats() const;

 private:
  struct SwarmMember {
    HeadlessClient client;
    RandomInput input;
    net::q3::UdpSocket socket;
    std::optional<LossyRelay> relay;
    net::q3::Address peer;
    Time next_packet{};
  };

  SwarmOptions options_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::deque<SwarmMember> members_;
};

}  // namespace gentity::load
