// The connected clients: what they send becomes inputs, and what the level shows goes back to them.
#pragma once

#include "net/q3/connection.hpp"
#include "server/demo_recorder.hpp"
#include "server/game.hpp"
#include "server/rate_limit.hpp"
#include "server/scoreboard.hpp"

namespace gentity::server {

/// What a `connect` has proved and asked for.
struct ConnectRequest {
  net::q3::Address address;
  std::uint16_t qport = 0;
  std::int32_t challenge = 0;
  std::vector<KeyValue> user_info;
};

/// One client's slot. It outlasts levels, where the client's player does not.
struct ClientSlot {
  ClientSlot(net::q3::GameState& game_state, int client, const ConnectRequest& request, Time now);

  int number;
  net::q3::Address address;
  std::uint16_t qport;
  std::int32_t challenge;
  Time connected_at;
  net::q3::Connection connection;
  bool has_sent_message = false;
  bool is_leaving = false;

  std::vector<KeyValue> user_info;
  bool user_info_changed = false;  ///< To the level.
  std::string name;
  std::optional<Team> team;  ///< In the last level.
  Command last_move;

  LeakyBucket commands;
  LeakyBucket user_info_changes;
  LeakyBucket scoreboards;
  bool wants_scores = false;
  int deaths = 0;
  std::optional<std::int32_t> respawn_time_sent;  ///< Since it entered this level.
  std::optional<Team> motd_team;                  ///< The team that it was on when it last got the message of the day.
  net::OverflowCounts counted_overflow;           ///< How much of the connection's is in the metrics.
  net::q3::TrafficStats counted_traffic;

  std::optional<DemoRecorder> demo_recorder;
  std::filesystem::path demo_file;       ///< The name that the demo is to have.
  std::filesystem::path demo_temp_file;  ///< The camera's own, since another program may take that name meanwhile.
};

class Clients {
 public:
  Clients(Context& context, Game& game) : context_(context), game_(game) {}

  /// Those that are not leaving, by number.
  [[nodiscard]] std::vector<ClientSlot*> connected() const;
  /// Also counts those that are leaving.
  [[nodiscard]] bool empty() const;
  /// The seat that a `connect` from there would replace, or null.
  [[nodiscard]] ClientSlot* find_by_address(const net::q3::Address& from, std::uint16_t qport) const;
  /// Takes the caller's own seat, or else a free one from `first_slot` on. Returns false if there is none.
  bool admit(const ConnectRequest& request, int first_slot);
  /// The reason follows the name, as in "Ann timed out".
  void drop(ClientSlot& slot, std::string_view reason);

  void receive(const net::q3::Address& from, std::string_view datagram);
  /// Between `Game::frame` and `Game::end_frame`. Without `transmit` the frame is only noted, since another follows.
  void deliver_frame(bool transmit);
  /// Outside a frame: timeouts, faults, and user info that has had to wait.
  void check_connections();

  /// Before the level is replaced.
  void remember_teams();
  /// After it has been. On a restart those who were playing are put straight back.
  void begin_level(bool keep_teams);

  void send(ClientSlot& slot, std::string_view command);
  /// To those who are in the game.
  void broadcast(std::string_view command);
  void print_to_all(std::string_view line);

  [[nodiscard]] int ping_of(const ClientSlot& slot) const;
  [[nodiscard]] net::q3::SendRate send_rate_of(const ClientSlot& slot) const;
  /// Throws `InputError`.
  void start_demo(ClientSlot& slot, const std::filesystem::path& file);
  /// Completes the demo that is being made of the client, if one is.
  void stop_demo(ClientSlot& slot);

 private:
  void set_user_info(ClientSlot& slot, std::vector<KeyValue> pairs) const;
  void execute_command(ClientSlot& slot, const std::string& text);
  void apply_move(ClientSlot& slot, Command move);
  void enter_world(ClientSlot& slot);
  void apply(const Input& input);
  void update_loading_players();
  void send_standings();
  void send_respawn_time(ClientSlot& slot, Entity player);
  void send_motd(ClientSlot& slot);
  void count_traffic(ClientSlot& slot);
  void record_demo_frame(ClientSlot& slot);
  [[nodiscard]] Entity player_of(const ClientSlot& slot) const;

  Context& context_;
  Game& game_;
  std::array<std::unique_ptr<ClientSlot>, max_clients> slots_;
  bool match_has_ended_ = false;
  std::vector<Entity> intermission_players_;  ///< Those on the latest scoreboard of the intermission.
  LeakyBucket team_reports_;
};

}  // namespace gentity::server
