// Serves a game server's `/metrics` and `/health`, on threads of its own.
#pragma once

#include <mutex>
#include <optional>

#include "server/metrics.hpp"
#include "tools/inspector/http_server.hpp"

namespace gentity::cli {

class MetricsEndpoint {
 public:
  /// The host is a numeric address, and port 0 takes a free one. Throws `InputError` if it cannot listen.
  MetricsEndpoint(const std::string& host, int port);

  /// With a slash at its end.
  [[nodiscard]] std::string url() const { return http_.url(); }
  /// After each frame.
  void publish(const server::Metrics& metrics);

 private:
  using Clock = std::chrono::steady_clock;

  inspector::HttpResponse answer(const inspector::HttpRequest& request);

  std::mutex mutex_;
  server::Metrics latest_;
  std::optional<Clock::time_point> published_at_;
  inspector::HttpServer http_;  ///< Last, so that its threads start after the rest, and end before it.
};

}  // namespace gentity::cli
