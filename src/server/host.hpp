// Runs a server in this process: its socket, its clock, the terminal and signals.
#pragma once

#include "server/metrics.hpp"
#include "server/options.hpp"

namespace gentity::server {

struct HostOptions {
  std::optional<std::uint16_t> port;  ///< By default the setting `net_port`. 0 takes a free one.
  /// Called once the first level is open, and after each frame. May be empty.
  std::function<void(const Metrics&)> monitor;
};

/// Returns after `quit` or a signal. Throws `InputError` if the server cannot start.
void host(ServerOptions server, const HostOptions& options);

}  // namespace gentity::server
