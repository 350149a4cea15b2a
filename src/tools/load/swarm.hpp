// Many headless clients playing on one server over UDP.
#pragma once

#include "tools/load/headless_client.hpp"
#include "tools/load/random_input.hpp"
#include "tools/load/relay.hpp"
#include "tools/load/strict/random_player.hpp"

namespace gentity::load {

struct SwarmOptions {
  net::q3::Address server;
  GameKind game = GameKind::arena;
  int clients = 1;
  int packets_per_second = 30;  ///< From each client, with one new move in each.
  std::uint32_t seed = 1;
  std::vector<KeyValue> user_info;
  Impairment impairment;               ///< With any, each client plays through a relay of its own.
  std::shared_ptr<ClientFiles> files;  ///< Shared by all. Without any, clients act as if they had every file.
  bool predicts = false;               ///< In W:ET, with the map from the `files`.
  /// If set, each `step` takes this long by the swarm's clock, and no real time. For a server on the same clock.
  std::optional<Time> simulated_step;
  /// If set, it gives the keys of each client by its index, and nobody plays at random or joins a team.
  std::function<Command(int index)> keys;
  /// Sees each snapshot that an OpenArena client decodes, with the client's number on the server.
  std::function<void(int client, const oa::WireSnapshot& snapshot)> observer;
};

struct SwarmStats {
  int playing = 0;
  int dropped = 0;
  std::string error;                 ///< The first that any client has.
  Check failed_check = Check::none;  ///< That goes with the error.
  ClientStats sum;
};

class Swarm {
 public:
  /// Throws `InputError` if it cannot get its sockets.
  explicit Swarm(SwarmOptions options);

  /// Plays until all are in the game. Returns false if one is dropped, or if that takes too long. A client that has a
  /// time limit of its own, as in a download, is given that time.
  bool join(Time timeout);
  void play(Time span);
  void leave();
  /// Does what is due, and sleeps for a few milliseconds.
  void step();
  /// Since the swarm was made.
  [[nodiscard]] Time now() const;

  [[nodiscard]] SwarmStats stats() const;
  /// Only in W:ET.
  [[nodiscard]] StrictClient& strict_client(int index) { return std::get<StrictClient>(members_.at(index).client); }

 private:
  struct SwarmMember {
    std::variant<HeadlessClient, StrictClient> client;
    RandomInput input;
    RandomPlayer player;
    net::q3::UdpSocket socket;
    std::optional<LossyRelay> relay;
    net::q3::Address peer;
    Time next_packet{};

    [[nodiscard]] ClientConnection& connection();
    [[nodiscard]] const ClientConnection& connection() const;
  };

  void play_frame(int index, Time time);

  SwarmOptions options_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Time simulated_now_{};
  std::deque<SwarmMember> members_;
};

}  // namespace gentity::load
