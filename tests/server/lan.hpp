// A server and headless clients in one process, on a clock of their own.
#pragma once

#include <deque>
#include <list>
#include <set>

#include "protocols/protocols.hpp"
#include "server/server.hpp"
#include "support/map_text.hpp"
#include "tools/load/headless_client.hpp"

namespace gentity::test {

class Lan {
 public:
  struct Guest {
    net::q3::Address address;
    load::HeadlessClient client;
    Command keys;
    bool is_silent = false;
    std::vector<std::string> heard;  ///< The server's commands.
    std::string last_datagram;       ///< That it sent.
    Time delay{};                    ///< Of what it sends.
    std::deque<std::pair<Time, std::string>> in_flight;
  };

  /// Anything else on the network. It is told of each datagram for its address, and of each tick.
  struct Peer {
    std::function<void(std::string_view datagram)> receive;
    std::function<void()> step;
  };

  static constexpr Time tick = 25ms;

  /// Runs `commands` as a config, on the map "one". Every map is a floor with 64 spawn points, but "et" is W:ET's and
  /// names that begin with "missing" are not found. With a `user_folder`, maps are looked up in files instead.
  explicit Lan(std::string_view commands = "", server::ServerOptions options = {});

  /// From the range that is kept for documentation: nothing here touches a socket.
  static net::q3::Address address(int host, std::uint16_t port = 27960);

  /// It starts its handshake with the next tick.
  Guest& add(const std::vector<KeyValue>& user_info = {});
  /// Returns once it is playing or refused.
  Guest& join(const std::string& name, std::vector<KeyValue> user_info = {});

  void play(Time span);
  /// Returns false if that takes more than a minute.
  bool play_until(const std::function<bool()>& condition);

  /// The console's answer.
  std::string type(std::string_view line) { return server->command(line, now); }
  /// Sends a client's command, and gives the answers time to arrive.
  void type(Guest& guest, std::string_view line);
  /// The texts of the replies to a connectionless packet.
  std::vector<std::string> ask(std::string_view text, const net::q3::Address& from = address(200));

  [[nodiscard]] Level& level() { return server->level(); }
  [[nodiscard]] Entity player(const Guest& guest) { return level().player(guest.client.gamestate().client); }
  [[nodiscard]] PlayerState& state(const Guest& guest) { return *level().player_state(player(guest)); }

  Time now = 1000s;
  std::string notes;
  std::string warnings;
  std::list<Guest> guests;
  std::map<net::q3::Address, Peer> peers;
  std::set<net::q3::Address> contacted;  ///< All to whom the server has sent anything.
  std::optional<server::Server> server;

 private:
  void step();
  void route(const net::q3::Address& to, std::string_view datagram);

  std::vector<std::string> replies_;
};

}  // namespace gentity::test
