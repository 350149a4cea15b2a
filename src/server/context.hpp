// What all parts of a server share.
#pragma once

#include "server/metrics.hpp"
#include "server/options.hpp"
#include "server/protocol.hpp"

namespace gentity::server {

struct Context {
  void send(const net::q3::Address& to, std::string_view datagram);
  /// Each of these takes one line, without its end.
  void note(std::string_view line) const;
  void warn(std::string_view line) const;
  void warn(const Diagnostic& warning) const;

  /// Empty if none was chosen, which leaves paths relative to the current folder.
  [[nodiscard]] std::filesystem::path home() const;
  /// For bans and the like: the home, or else the stock server's own. Empty if the user has none.
  [[nodiscard]] std::filesystem::path writable_home() const;
  /// The folder that holds the stock server's home, by `fs_homepath` or `com_homepath`. Empty if the user has none.
  [[nodiscard]] std::filesystem::path stock_home_path() const;
  /// Whether the operator has set either of those.
  [[nodiscard]] bool has_stock_home() const;
  /// A file's name as a command gave it, with either kind of slash. Once the server has started it must stay within
  /// the folder that it is joined to, since rcon is no licence for the rest of the machine. Throws `InputError`.
  [[nodiscard]] std::filesystem::path path_from(std::string name) const;

  const ServerOptions options;
  OutputCallbacks outputs;
  const Protocol& protocol;
  CvarTable cvars{protocol};
  Metrics metrics;
  MatchHost* match = nullptr;
  const ServerQueries* queries = nullptr;  ///< For the levels.
  /// Where it listens, once it is configured. On loopback it contacts nothing but loopback.
  net::q3::Address address;
  Time now{};
  bool started = false;
};

}  // namespace gentity::server
