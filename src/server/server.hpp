// A game server for the games' own clients. It has no socket and no clock: it is given datagrams and the time of any
// steady clock, so it can run faster than real time.
//
//   Server server(options, outputs);
//   server.start(now);
//   while (!server.stopped()) {
//     for (each datagram) server.receive(from, bytes, now);
//     server.advance(now);
//   }
#pragma once

#include "server/metrics.hpp"
#include "server/options.hpp"

namespace gentity::net::q3 {
class GameState;
}

namespace gentity::server {

class Server {
 public:
  /// Runs the options' commands and reads the map, but writes no file yet. Throws `InputError`.
  Server(const ServerOptions& options, const OutputCallbacks& outputs);
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  /// Where it is to listen, by the options and the settings.
  [[nodiscard]] net::q3::Address address() const;
  /// Where `games.log` goes. Empty if none is kept.
  [[nodiscard]] std::filesystem::path log_file() const;
  /// Where `com_pipefile` asks for a named pipe. Empty if it does not.
  [[nodiscard]] std::filesystem::path pipe_file() const;
  /// Opens the first level. Call it once, before any of the rest. Throws `InputError`.
  void start(Time now);

  void receive(const net::q3::Address& from, std::string_view datagram, Time now);
  /// Plays the frames that are due, and sends each client what it is due.
  void advance(Time now);
  /// Until then `advance` does nothing.
  [[nodiscard]] Time next_frame() const;
  /// Runs a line of the console, and returns the answer.
  std::string command(std::string_view line, Time now);
  /// The same, but the answer goes to `OutputCallbacks::note`, in order with all else that the line causes.
  void type(std::string_view line, Time now);

  /// Tells the clients. Go on until `stopped`, half a second later at most: by then the files are finished.
  void stop(Time now);
  [[nodiscard]] bool stopped() const;

  /// Until the next change of map or restart. Inputs may be applied to it, except to join or remove players.
  [[nodiscard]] Level& level();
  [[nodiscard]] net::q3::GameState& game_state();
  [[nodiscard]] Metrics metrics() const;

 private:
  class Core;
  /// Configures a core for each protocol that may be meant, until one fits.
  static std::unique_ptr<Core> configured_core(const ServerOptions& options, const OutputCallbacks& outputs);

  std::unique_ptr<Core> core_;
};

}  // namespace gentity::server
