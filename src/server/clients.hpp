// The connected clients: what they send becomes inputs, and what the level shows goes back to them.
#pragma once

#include "net/oa/connection.hpp"
#include "server/demo_camera.hpp"
#include "server/game.hpp"
#include "server/rate_limit.hpp"
#include "server/scoreboard.hpp"

namespace gentity::server {

/// What a `connect` has proved and asked for.
struct Caller {
  net::Address address;
  std::uint16_t qport = 0;
  std::int32_t challenge = 0;
  std::vector<KeyValue> user_info;
};

/// One client's slot. It outlasts levels, where the client's player does not.
struct Seat {
  Seat(int client, const Caller& caller, Time now);

  int number;
  net::Address address;
  std::uint16_t qport;
  std::int32_t challenge;
  Time connected_at;
  net::oa::Connection connection;
  bool has_spoken = false;
  bool is_leaving = false;

  std::vector<KeyValue> user_info;
  bool user_info_is_news = false;  ///< To the level.
  std::string name;
  std::optional<Team> team;  ///< In the last level.
  Command last_move;

  Allowance commands;
  Allowance user_info_changes;
  Allowance scoreboards;
  bool wants_scores = false;
  int deaths = 0;
  net::LeftOut counted;  ///< How much of the connection's is in the metrics.

  std::optional<DemoCamera> camera;
  std::filesystem::path demo_file;
};

class Clients {
 public:
  Clients(Context& context, Game& game) : context_(context), game_(game) {}

  /// Those that are not leaving, by number.
  [[nodiscard]] std::vector<Seat*> present() const;
  /// Also counts those that are leaving.
  [[nodiscard]] bool empty() const;
  /// The seat that a `connect` from there would replace, or null.
  [[nodiscard]] Seat* find_caller(const net::Address& from, std::uint16_t qport) const;
  /// Takes the caller's own seat, or else a free one from `first_slot` on. Returns false if there is none.
  bool admit(const Caller& caller, int first_slot);
  /// The reason follows the name, as in "Ann timed out".
  void drop(Seat& seat, std::string_view reason);

  void receive(const net::Address& from, std::string_view datagram);
  /// Between `Game::frame` and `Game::end_frame`. Without `transmit` the frame is only noted, since another follows.
  void deliver_frame(bool transmit);
  /// Outside a frame: timeouts, faults, and user info that has had to wait.
  void look_after();

  /// Before the level is replaced.
  void remember_teams();
  /// After it has been. On a restart those who were playing are put straight back.
  void begin_level(bool keep_teams);

  void send(Seat& seat, std::string_view command);
  /// To those who are in the game.
  void broadcast(std::string_view command);
  void print_to_all(std::string_view line);

  [[nodiscard]] int ping_of(const Seat& seat) const;
  [[nodiscard]] net::oa::Pace pace_of(const Seat& seat) const;
  /// Completes the demo that is being made of the client, if one is.
  void stop_demo(Seat& seat);

 private:
  void take_user_info(Seat& seat, std::vector<KeyValue> pairs) const;
  void take_command(Seat& seat, const std::string& text);
  void take_move(Seat& seat, Command move);
  void enter(Seat& seat);
  void apply(const Input& input);
  void send_standings();
  void film(Seat& seat);
  [[nodiscard]] Entity player_of(const Seat& seat) const;

  Context& context_;
  Game& game_;
  std::array<std::unique_ptr<Seat>, max_clients> seats_;
  bool match_has_ended_ = false;
  bool intermission_has_begun_ = false;
  Allowance team_reports_;
};

}  // namespace gentity::server
