// The client's end of a connection, in either protocol, with no picture, socket or clock.
#pragma once

#include <deque>
#include <utility>

#include "gentity/key_value.hpp"
#include "gentity/player_state.hpp"
#include "net/q3/channel.hpp"
#include "net/q3/client_message.hpp"
#include "net/q3/configstring_commands.hpp"
#include "net/q3/server_message.hpp"
#include "tools/load/client_fault.hpp"
#include "tools/load/pak_download.hpp"

namespace gentity::load {

namespace q3 = net::q3;

struct ClientStats {
  std::uint64_t bytes_received = 0;  ///< UDP payload.
  std::uint64_t bytes_sent = 0;
  std::uint64_t snapshots = 0;
  std::uint64_t gamestates = 0;
  std::uint64_t bytes_downloaded = 0;
  std::uint64_t predictions = 0;  ///< Snapshots whose player state the client had predicted...
  std::uint64_t misses = 0;       ///< ...and those of them that it had predicted wrongly.

  ClientStats& operator+=(const ClientStats& other);
};

class ClientConnection {
 public:
  enum class Phase : std::uint8_t { challenging, asking, connecting, connected, downloading, loaded, playing, gone };

  /// A real client would wait for ever.
  static constexpr Time patience = 30s;

  virtual ~ClientConnection() = default;

  /// Returns whether the datagram completed a snapshot.
  bool take(std::string_view datagram, Time now);
  /// Adds a move with these keys, for the server's time as the client reckons it.
  void move(Command keys, Time now);
  /// One packet, with the moves of the last packet again. During the handshake, only when a retry is due.
  void transmit(Time now, const q3::SendDatagram& send);

  void send_command(std::string_view text);
  /// Says so at once.
  void leave(Time now, const q3::SendDatagram& send);

  [[nodiscard]] Phase phase() const { return phase_; }
  /// It is at a step of joining after which it fails by itself, if the server does not go on within its `patience`.
  [[nodiscard]] bool is_waiting() const {
    return phase_ == Phase::downloading || (dialect_.is_strict && (phase_ == Phase::asking || phase_ == Phase::loaded));
  }
  /// The server's last refusal, or why it dropped the client, or what was wrong with its message.
  [[nodiscard]] const std::string& error() const { return error_; }
  [[nodiscard]] Check failed_check() const { return failed_check_; }
  /// With the configstrings as they are now.
  [[nodiscard]] const q3::GamestateMessage& gamestate() const { return gamestate_; }
  /// Empty for one that is not set.
  [[nodiscard]] std::string_view configstring(int index) const;
  /// The value of a key in a configstring.
  [[nodiscard]] std::string info(int index, std::string_view key) const;
  /// The server's commands since the last call, in order.
  std::vector<std::string> take_commands() { return std::exchange(received_commands_, {}); }
  [[nodiscard]] const ClientStats& stats() const { return stats_; }

 protected:
  struct Dialect {
    const q3::WireFormat* format = nullptr;
    std::string challenge_request;
    bool is_strict = false;              ///< It sends `getinfo` before `connect`, and limits each wait.
    std::vector<KeyValue> default_info;  ///< For the keys that the user leaves out.
  };

  /// Without `files` it acts as if it had every pak and map. `qport` tells clients of one host apart.
  ClientConnection(Dialect dialect, std::uint16_t qport, std::vector<KeyValue> user_info,
                   std::shared_ptr<ClientFiles> files);
  ClientConnection(ClientConnection&&) = default;
  ClientConnection& operator=(ClientConnection&&) = default;

  struct Decoded {
    q3::MessageContents contents;
    const q3::GamestateMessage* gamestate = nullptr;  ///< Null unless the message held one; so is the snapshot.
    const q3::SnapshotHeader* snapshot = nullptr;
  };

  // A protocol's client reads messages, and may act at each step. Any of these may throw `ClientFault`.

  virtual Decoded decode(q3::BitReader& in, std::uint32_t sequence) = 0;
  /// Returns whether the server takes the client's text with its high bytes.
  virtual bool on_info(std::span<const KeyValue> /*info*/) { return false; }
  /// A legible message, before anything in it is acted on.
  virtual void on_message(const Decoded& /*message*/, std::size_t /*spare_bytes*/) {}
  virtual void on_gamestate() {}
  /// It has the gamestate, and has no more to download.
  virtual void on_load() {}
  virtual void on_command(std::span<const std::string> /*words*/) {}
  virtual void on_configstring(int /*index*/) {}
  /// An active one, after its message's commands.
  virtual void on_snapshot(Time /*now*/) {}
  virtual void on_move(q3::MoveFields& /*move*/) {}
  virtual void on_transmit(Time /*now*/) {}

  [[nodiscard]] const q3::ClientHeader& header() const { return header_; }
  [[nodiscard]] const std::vector<KeyValue>& user_info() const { return user_info_; }
  [[nodiscard]] ClientFiles* files() const { return files_.get(); }
  void count_prediction(bool missed);
  /// `cp`: the checksums by which a pure server knows the paks that gave the client its game and its menus.
  void send_checksums(GameKind game);

 private:
  void enter(Phase phase, Time now);
  void handle_connectionless(std::string_view text, Time now);
  bool read_message(std::string& bytes, Time now);
  Decoded unscramble_and_decode(std::string& bytes);
  void take_gamestate(const q3::GamestateMessage& gamestate, Time now);
  void take_download(const q3::DownloadMessage& message, Time now);
  void run_command(const std::string& text);
  void set_configstring(int index, std::string text);
  void fail(const ClientFault& fault);
  [[nodiscard]] ClientFault timeout() const;
  [[nodiscard]] std::string handshake_text() const;
  void send_message(const q3::SendDatagram& send);

  Dialect dialect_;
  Phase phase_ = Phase::challenging;
  Time waiting_since_{};  ///< When the phase began, or a download last got further.
  std::uint16_t qport_;
  std::vector<KeyValue> user_info_;
  std::shared_ptr<ClientFiles> files_;
  std::int32_t challenge_ = 0;
  std::optional<Time> asked_at_;
  bool keeps_high_bytes_ = false;
  std::string error_;
  Check failed_check_ = Check::none;

  q3::Channel channel_;
  q3::GamestateMessage gamestate_;
  q3::ClientHeader header_;
  std::optional<PakDownload> download_;
  std::string last_server_command_;
  q3::ConfigstringCommands configstring_commands_;
  std::vector<std::string> received_commands_;
  std::uint32_t snapshot_sequence_ = 0;  ///< Of the latest that is usable; 0 before the first of a map.
  Time clock_offset_{};                  ///< The server's time less ours.

  std::deque<std::string> commands_{""};  ///< From the last one acknowledged, whose number is `first_command_`.
  std::int32_t first_command_ = 0;
  std::vector<q3::MoveFields> moves_;
  std::size_t moves_sent_ = 0;  ///< So many of `moves_` were new in the last packet.
  Time last_move_{};
  ClientStats stats_;
};

}  // namespace gentity::load
