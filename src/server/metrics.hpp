// What a monitor is told.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace gentity::server {

struct Metrics {
  // As they are now.
  std::string map;
  std::uint64_t clients = 0;
  std::uint64_t slots = 0;
  std::uint64_t entities = 0;
  std::uint64_t overloaded = 0;  ///< 0 or 1.

  // Since the server started.
  std::uint64_t levels = 0;
  std::uint64_t frames = 0;
  std::uint64_t late_frames = 0;
  std::uint64_t skipped_frames = 0;
  std::uint64_t snapshots = 0;
  std::uint64_t snapshots_held_back = 0;
  std::uint64_t datagrams_received = 0;
  std::uint64_t bytes_received = 0;
  std::uint64_t datagrams_sent = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t rate_limited = 0;
  std::uint64_t bad_rcon = 0;
  std::uint64_t connections = 0;
  std::uint64_t timeouts = 0;
  std::uint64_t entities_left_out = 0;
  std::uint64_t events_left_out = 0;
  std::uint64_t downloads = 0;
  std::uint64_t download_bytes = 0;

  // The host fills these in, since the server has no streams and no clock.
  std::uint64_t output_lines_dropped = 0;
  std::chrono::duration<double> busy{};
};

/// In Prometheus' text format.
std::string to_prometheus(const Metrics& metrics);

}  // namespace gentity::server
