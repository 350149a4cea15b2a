// A W:ET server and strict clients in one thread. They talk over UDP on loopback, by a clock that runs as fast as they
// can.
#pragma once

#include "server/server.hpp"
#include "support/et/walkthrough.hpp"
#include "support/outside.hpp"
#include "tools/load/swarm.hpp"

namespace gentity::test {

struct LegacyMatchOptions {
  std::string map;  ///< One of the reference folder's.
  std::vector<KeyValue> settings;
  int clients = 1;
  bool plays_at_random = false;  ///< Otherwise clients do only what they are told.
  bool downloads = false;        ///< The clients start without the map.
  bool predicts = false;
  bool records = false;
  load::Impairment line;
};

/// Each member that waits throws `std::runtime_error` if a client is dropped, or if it waits in vain.
class LegacyMatch {
 public:
  explicit LegacyMatch(const LegacyMatchOptions& options);

  void play(Time span);
  void play_until(std::string_view what, const std::function<bool()>& done, Time within = 60s);

  /// Waits for all clients, and then for the countdown's end. Without random play, the first two become an Allied and
  /// an Axis engineer.
  void start();
  /// Does what client 0 did in a recorded round, with nothing but moves, `setviewpos` and `recharge`.
  void follow(int index, const Walkthrough& walkthrough);
  /// Waits until every client has the whole debriefing. Returns the winner as the first is told it: 1 for the Allies.
  int finish_round(Time within = 60s);
  /// Sends `imready` from each, and waits for play to begin again.
  void begin_next_round();

  /// Adds so many that stay, half of them grenades that every client could be sent, and half items.
  void add_entities(int count);
  /// Stops the server, and replays its largest recording. Returns what that says if it does not verify.
  std::string verify_recording();

  [[nodiscard]] load::StrictClient& client(int index) { return swarm_.strict_client(index); }
  [[nodiscard]] load::SwarmStats stats() const { return swarm_.stats(); }
  [[nodiscard]] server::Server& server() { return server_; }
  /// What the clients have downloaded is in `downloads`.
  [[nodiscard]] const ScratchFolder& folder() const { return folder_; }

 private:
  void step();
  void await_play();
  void go(int index, Vec3 place);
  void look(int index, Vec3 angles);
  void draw(int index, int legacy_weapon);
  void plant(int index);
  void build(int index);
  void escort(int index, const std::string& vehicle, Time at_least);

  LegacyMatchOptions options_;
  ScratchFolder folder_;
  net::q3::UdpSocket socket_;
  std::vector<Command> keys_;
  server::Server server_;
  load::Swarm swarm_;
};

}  // namespace gentity::test
