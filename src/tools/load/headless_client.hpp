// An OpenArena client with no picture, socket or clock. It does what the stock one does on the wire, so it can play on
// the stock server too.
#pragma once

#include <deque>
#include <utility>

#include "gentity/key_value.hpp"
#include "gentity/player_state.hpp"
#include "net/oa/messages.hpp"
#include "net/q3/channel.hpp"
#include "net/q3/client_message.hpp"

namespace gentity::load {

namespace oa = net::oa;
namespace q3 = net::q3;

struct ClientStats {
  std::uint64_t bytes_received = 0;  ///< UDP payload.
  std::uint64_t bytes_sent = 0;
  std::uint64_t snapshots = 0;
  std::uint64_t gamestates = 0;
};

class HeadlessClient {
 public:
  enum class Phase : std::uint8_t { challenging, connecting, connected, loaded, playing, gone };

  /// `user_info` adds to a name, a model and a rate, or replaces them. `qport` tells clients of one host apart.
  HeadlessClient(std::uint16_t qport, const std::vector<KeyValue>& user_info = {});

  /// Returns the snapshot that the datagram completed, if any. It lasts until the next call.
  const oa::WireSnapshot* receive(std::string_view datagram, Time now);
  /// Adds a move with these keys, for the server's time as the client reckons it.
  void move(Command keys, Time now);
  /// One packet, with the moves of the last packet again. During the handshake, only when a retry is due.
  void transmit(Time now, const q3::SendDatagram& send);

  void send_command(std::string_view text);
  /// Says so at once.
  void leave(Time now, const q3::SendDatagram& send);

  [[nodiscard]] Phase phase() const { return phase_; }
  /// The server's last refusal, or why it dropped the client, or what was wrong with its message.
  [[nodiscard]] const std::string& error() const { return error_; }
  /// With the configstrings as they are now.
  [[nodiscard]] const q3::GamestateMessage& gamestate() const { return gamestate_; }
  /// The latest that is usable; null before the first of a map.
  [[nodiscard]] const oa::WireSnapshot* snapshot() const { return snapshot_; }
  /// The server's commands since the last call, in order.
  std::vector<std::string> take_commands() { return std::exchange(received_commands_, {}); }
  [[nodiscard]] const ClientStats& stats() const { return stats_; }

 private:
  void handle_connectionless(std::string_view text);
  const oa::WireSnapshot* read_message(std::string& bytes, Time now);
  void run_command(const std::string& text);
  void set_configstring(int index, std::string text);
  void fail(std::string reason);
  void send_message(const q3::SendDatagram& send);

  Phase phase_ = Phase::challenging;
  std::uint16_t qport_;
  std::vector<KeyValue> user_info_;
  std::int32_t challenge_ = 0;
  std::optional<Time> asked_at_;
  std::string error_;

  q3::Channel channel_;
  oa::ServerMessageReader reader_;
  q3::GamestateMessage gamestate_;
  q3::ClientHeader header_;
  std::string last_server_command_;
  std::string long_configstring_;
  std::vector<std::string> received_commands_;
  const oa::WireSnapshot* snapshot_ = nullptr;
  Time clock_offset_{};  ///< The server's time less ours.

  std::deque<std::string> commands_{""};  ///< From the last one acknowledged, whose number is `first_command_`.
  std::int32_t first_command_ = 0;
  std::vector<q3::MoveFields> moves_;
  std::size_t moves_sent_ = 0;  ///< So many of `moves_` were new in the last packet.
  Time last_move_{};
  ClientStats stats_;
};

}  // namespace gentity::load
