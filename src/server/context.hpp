// What all parts of a server share.
#pragma once

#include "server/cvars.hpp"
#include "server/metrics.hpp"
#include "server/options.hpp"

namespace gentity::server {

struct Context {
  void send(const net::q3::Address& to, std::string_view datagram);
  /// Each of these takes one line, without its end.
  void note(std::string_view line) const;
  void warn(std::string_view line) const;
  void warn(const Diagnostic& warning) const;

  /// Empty if none was chosen, which leaves paths relative to the current folder.
  [[nodiscard]] std::filesystem::path home() const;
  /// Where the stock server's home would be, by `fs_homepath` or `com_homepath`. Empty if the user has no folder.
  [[nodiscard]] std::filesystem::path stock_home() const;
  /// Whether the operator has set either of those.
  [[nodiscard]] bool has_stock_home() const;
  /// A file's name as a command gave it, with either kind of slash. Once the server has started it must stay within
  /// the folder that it is joined to, since rcon is no licence for the rest of the machine. Throws `InputError`.
  [[nodiscard]] std::filesystem::path path_from(std::string name) const;

  const ServerOptions options;
  const OutputCallbacks outputs;
  CvarTable cvars;
  Metrics metrics;
  const ServerQueries* queries = nullptr;  ///< For the levels.
  Time now{};
  bool started = false;
};

}  // namespace gentity::server
