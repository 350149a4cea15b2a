#include "cli/metrics_endpoint.hpp"

namespace gentity::cli {
namespace {

namespace http_status = inspector::http_status;

/// `/health` fails once nothing has been published for this long.
constexpr std::chrono::seconds longest_silence{5};

}  // namespace

MetricsEndpoint::MetricsEndpoint(const std::string& host, int port)
    : http_({.name = "the metrics", .host = host, .port = port, .is_read_only = true},
            [this](const inspector::HttpRequest& request) { return answer(request); }) {}

void MetricsEndpoint::publish(const server::Metrics& metrics) {
  const std::scoped_lock lock(mutex_);
  latest_ = metrics;
  published_at_ = Clock::now();
}

inspector::HttpResponse MetricsEndpoint::answer(const inspector::HttpRequest& request) {
  const std::scoped_lock lock(mutex_);
  if (request.path == "/metrics") return {to_prometheus(latest_), "text/plain; version=0.0.4"};
  if (request.path != "/health") return {"the routes are /metrics and /health\n", "text/plain", http_status::not_found};
  if (published_at_ && Clock::now() - *published_at_ < longest_silence) return {"ok\n", "text/plain"};
  return {"no frame has been played lately\n", "text/plain", http_status::unavailable};
}

}  // namespace gentity::cli
