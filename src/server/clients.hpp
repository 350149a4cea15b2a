// The connected clients: what they send becomes inputs, and what the level shows goes back to them.
#pragma once

#include "server/downloads.hpp"

namespace gentity::server {

class Clients {
 public:
  Clients(Context& context, Game& game) : context_(context), game_(game) {}

  /// A muted client cannot chat, rename itself or call votes.
  std::function<bool(const ClientSlot&)> is_muted = [](const ClientSlot& /*slot*/) { return false; };

  /// Those that are not leaving, by number. Bots are among them.
  [[nodiscard]] std::vector<ClientSlot*> connected() const;
  /// Null if the client is not among those.
  [[nodiscard]] ClientSlot* find(int client) const;
  /// Also counts those that are leaving.
  [[nodiscard]] bool empty() const;
  /// Whether there are bots, and neither another client nor a demo.
  [[nodiscard]] bool are_bots_alone() const;
  /// The slot that a `connect` from there would replace, or null.
  [[nodiscard]] ClientSlot* find_by_address(const net::q3::Address& from, std::uint16_t qport) const;
  /// Takes the caller's own slot, or else a free one from `first_slot` on, or else a bot's. Returns false if there is
  /// none.
  bool admit(const ConnectRequest& request, int first_slot);
  /// Takes a free slot that is not private. Returns null if there is none.
  ClientSlot* admit_bot(std::vector<KeyValue> user_info, float skill);
  /// Puts the client's player in the level. If that is refused, the client is dropped. A new bot's team, class and
  /// weapon are those of `choices`.
  void enter_world(ClientSlot& slot, const input::Join* choices = nullptr);
  /// The reason follows the name, as in "Ann timed out".
  void drop(ClientSlot& slot, std::string_view reason);

  void receive(const net::q3::Address& from, std::string_view datagram);
  /// Between `Game::frame` and `Game::end_frame`. Without `transmit` the frame is only noted, since another follows.
  void deliver_frame(bool transmit);
  /// Outside a frame: timeouts, faults, and user info that has had to wait.
  void check_connections();
  /// After the level has been replaced. On a restart those who were playing are put straight back.
  void begin_level();

  /// Null while the client loads.
  [[nodiscard]] Entity player_of(const ClientSlot& slot) const;
  /// Whatever the game or a mod makes of a client's input, the server goes on.
  void apply(const Input& input);

  static void send(ClientSlot& slot, std::string_view command);
  /// To those who are in the game.
  void broadcast(std::string_view command);
  void print_to_all(std::string_view line);

  [[nodiscard]] static int ping_of(const ClientSlot& slot);
  [[nodiscard]] net::q3::SendRate send_rate_of(const ClientSlot& slot) const;
  /// Throws `InputError`.
  void start_demo(ClientSlot& slot, const std::filesystem::path& file);
  /// Completes the demo that is being made of the client, if one is.
  void stop_demo(ClientSlot& slot);

 private:
  [[nodiscard]] std::span<std::unique_ptr<ClientSlot>> slots_from(int first);
  ClientSlot& occupy(std::unique_ptr<ClientSlot>& entry, const ConnectRequest& request);
  void set_user_info(ClientSlot& slot, std::vector<KeyValue> pairs) const;
  void execute_command(ClientSlot& slot, const std::string& text);
  void check_paks(ClientSlot& slot, Words answer);
  void apply_move(ClientSlot& slot, Command move);
  [[nodiscard]] Time timeout_of(const ClientSlot& slot) const;
  void count_traffic(ClientSlot& slot);
  void record_demo_frame(ClientSlot& slot);

  Context& context_;
  Game& game_;
  std::array<std::unique_ptr<ClientSlot>, max_clients> slots_;
  Downloads downloads_{context_, game_, [this](ClientSlot& slot, std::string_view reason) { drop(slot, reason); }};
};

/// Loopback, and the ranges that are kept for private networks.
bool is_lan_address(const net::q3::Address& address);

/// The number under a key of a client's user info.
int user_number(const ClientSlot& slot, std::string_view key, int fallback);

}  // namespace gentity::server
