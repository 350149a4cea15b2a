// The server's end of one client's connection, from `connectResponse` on. It has no socket and no clock: datagrams and
// the time of any steady clock are given to it.
#pragma once

#include "net/q3/channel.hpp"
#include "net/q3/client_message.hpp"
#include "net/q3/game_state.hpp"
#include "net/q3/snapshot_writer.hpp"

namespace gentity::net::q3 {

/// How much a client is sent.
struct SendRate {
  int bytes_per_second = 0;  ///< 0 for no limit.
  Time interval = 50ms;      ///< Between snapshots, in the level's time.
};

struct TrafficStats {
  std::uint64_t bytes_sent = 0;  ///< With IP and UDP headers.
  std::uint64_t snapshots = 0;
  std::uint64_t snapshots_held_back = 0;  ///< By the rate.
  std::uint64_t bad_messages = 0;
};

class Connection {
 public:
  enum class Phase : std::uint8_t {
    connected,  ///< It has not been sent this map. A change of map leads back here.
    loading,
    active,   ///< It is sent snapshots.
    closing,  ///< It is being told to go.
    closed,
  };

  /// What a datagram brought.
  struct ReceivedMessage {
    bool is_valid = false;  ///< A whole, sound message. Only then may the client's port be taken to have changed.
    std::vector<std::string> commands;  ///< New ones, in order. `disconnect` and `userinfo` are among them.
    bool is_of_this_map = false;        ///< The client had the present map's gamestate when it sent this.
    bool entered = false;               ///< It has just become active: put its player in the level, before the moves.
    std::vector<Command> moves;         ///< New ones, in the level's time. Nothing bounds their times.
  };

  /// It must not outlive `game_state`.
  Connection(GameState& game_state, int client, std::int32_t challenge, std::uint16_t qport, Time now);

  /// The result lasts until the next call.
  const ReceivedMessage& receive(std::string_view datagram, Time now);
  /// Sends what is due, if anything. Call it after each frame, once `game_state` shows that frame.
  void transmit(Time now, const SendDatagram& send);

  /// One message, at once and outside the rate. Returns the bytes sent: none unless the client has the gamestate and
  /// has not entered. A block may take up to 11 bits for each byte, and must fit in a message.
  std::size_t send_download(const DownloadMessage& message, Time now, const SendDatagram& send);
  /// The client has finished its downloads, and waits for a new gamestate. Ignored unless it is loading.
  void resend_gamestate();

  /// Held back while the client loads.
  void send_command(std::string_view text);
  void set_send_rate(const SendRate& send_rate) { send_rate_ = send_rate; }
  /// Tells the client the reason for a while, and then is `closed`. Keep calling `transmit` and `receive` till then.
  void close(std::string_view reason, Time now);

  [[nodiscard]] Phase phase() const;
  /// Why the connection cannot go on; empty if it can. The server should then close it.
  [[nodiscard]] std::string_view fault() const { return fault_; }
  [[nodiscard]] Time last_heard() const { return last_heard_; }
  /// The mean time from sending a snapshot to its acknowledgement; nothing before the first.
  [[nodiscard]] std::optional<Time> ping() const;
  [[nodiscard]] const TrafficStats& traffic() const { return traffic_; }
  [[nodiscard]] const OverflowCounts& left_out() const { return writer_->left_out(); }

 private:
  struct SentSnapshot {
    std::uint32_t sequence = 0;
    Time sent{};
    std::optional<Time> round_trip;
  };

  bool read(std::string& bytes);
  void take_commands();
  void take_moves();
  void send_gamestate(Time now, const SendDatagram& send);
  void send_snapshot(Time now, const SendDatagram& send);
  std::size_t send_message(std::string_view message, const SendDatagram& send);
  void count_sent(std::size_t bytes, Time now);

  GameState* game_state_;
  int client_;
  std::int32_t challenge_;
  Channel channel_;
  std::unique_ptr<SnapshotWriter> writer_;
  SendRate send_rate_;
  Phase phase_ = Phase::connected;
  std::uint64_t map_count_ = 0;  ///< That of the `GameState`, when the gamestate was sent.
  std::uint32_t gamestate_sequence_ = 0;
  bool wants_gamestate_ = false;
  bool has_gamestate_ = false;   ///< The client has acknowledged the latest.
  bool is_downloading_ = false;  ///< It has been sent parts of a download since then.
  std::string_view fault_;

  std::int32_t last_command_ = 0;
  std::string last_command_text_;
  std::optional<Time> last_move_;

  Time last_heard_;
  Time last_sent_{};
  Time free_at_{};  ///< When the rate has paid for what was sent.
  Time snapshot_due_{};
  bool held_back_ = false;
  Time closes_at_{};
  std::string closing_reason_;
  std::array<SentSnapshot, snapshots_kept> sent_snapshots_;
  TrafficStats traffic_;

  ClientMessage message_;
  ReceivedMessage received_;
  std::string scrambled_;  ///< The latest message sent.
};

}  // namespace gentity::net::q3
