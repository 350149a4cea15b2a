// A client of either protocol that does only what a test tells it, so that it can also say what no real one would.
#pragma once

#include <random>

#include "net/et/messages.hpp"
#include "net/oa/messages.hpp"
#include "net/q3/client_message.hpp"
#include "server/lan.hpp"

namespace gentity::test {

class BareClient {
 public:
  /// It makes the handshake at once, in the server's protocol. `user_info` comes before a real client's keys.
  explicit BareClient(Lan& lan, std::vector<KeyValue> user_info = {});
  /// For a handshake that has been made already.
  BareClient(Lan& lan, const net::q3::Address& from, std::uint16_t qport, std::int32_t challenge);
  ~BareClient();
  BareClient(const BareClient&) = delete;
  BareClient& operator=(const BareClient&) = delete;

  /// Plays until it has a gamestate that it has not had before. Returns false if none comes.
  bool await_gamestate();
  /// Plays until it has a snapshot, loading first if need be. Returns false if it is dropped instead.
  bool enter();
  /// Queues a reliable command.
  void say(std::string text) { commands_.push_back(std::move(text)); }
  /// The same, and gives the answers time to arrive.
  void type(std::string text);
  /// Asks for an archive, and plays until it has come, or something else has. Nothing but in the first case.
  std::optional<std::string> download(const std::string& name, Time longest = 120s);
  /// Sends one message, with its own acknowledgements and commands.
  void send(std::int32_t server_id, std::vector<net::q3::MoveFields> moves, bool has_base);

  /// A key of the info string in a configstring.
  [[nodiscard]] std::string info(int index, std::string_view key) const;
  [[nodiscard]] std::int32_t server_id() const;
  [[nodiscard]] bool has_heard(std::string_view part) const;
  [[nodiscard]] Entity player() const { return lan_.level().player(gamestate.client); }

  const net::q3::Address address;
  bool sends_by_itself = true;
  bool is_loaded = false;  ///< It sends moves.
  Command keys;
  double loss = 0;  ///< In each direction.

  std::string error;                    ///< The refusal of its `connect`, or why it was dropped.
  net::q3::GamestateMessage gamestate;  ///< With the configstrings as they are now.
  int gamestates = 0;
  int snapshots = 0;  ///< Since the latest gamestate.
  int snapshot_flags = 0;
  net::et::WireSnapshot snapshot;  ///< The latest, in protocol 84.
  std::vector<std::string> heard;
  std::optional<net::q3::DownloadMessage> notice;  ///< The latest refusal or redirect.
  int highest_block = 0;
  std::size_t block_size = 0;  ///< The largest.
  int copies_of_first_block = 0;

 private:
  void shake_hands(std::vector<KeyValue> user_info);
  void listen();
  void step();
  void receive(std::string_view datagram);
  void take(const net::q3::MessageContents& message);
  void run_command(const std::string& text);
  void take_download(const net::q3::DownloadMessage& message);
  [[nodiscard]] bool is_lost();

  Lan& lan_;
  const net::q3::WireFormat& format_;
  std::int32_t challenge_ = 0;
  net::q3::Channel channel_;
  net::oa::ServerMessageReader oa_reader_;
  net::et::ServerMessageReader et_reader_;
  net::q3::ClientHeader header_;
  std::uint32_t snapshot_sequence_ = 0;
  std::string last_heard_command_;
  std::string long_configstring_;
  std::vector<std::string> commands_{""};  ///< By number.
  std::int32_t acknowledged_ = 0;
  int gamestates_awaited_ = 0;
  std::minstd_rand random_;
  Time sent_at_{};

  std::string file_;
  int next_block_ = 0;
  bool has_file_ = false;
};

}  // namespace gentity::test
