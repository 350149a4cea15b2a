#include "server/metrics.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include <mutex>
#include <thread>

#include "gentity/diagnostic.hpp"

namespace gentity::server {
namespace {

struct Series {
  std::string_view name;  ///< A counter's ends in `_total`.
  std::uint64_t Metrics::* value;
  std::string_view help;
};

constexpr auto all_series = std::to_array<Series>({
    {"clients", &Metrics::clients, "Clients that are connected."},
    {"client_slots", &Metrics::slots, "The setting sv_maxclients."},
    {"entities", &Metrics::entities, "Entities that are alive."},
    {"levels_total", &Metrics::levels, "Maps loaded and restarted."},
    {"frames_total", &Metrics::frames, "Frames played."},
    {"frames_skipped_total", &Metrics::skipped_frames, "Frames given up because the server fell behind."},
    {"received_datagrams_total", &Metrics::datagrams_received, "Datagrams received."},
    {"received_bytes_total", &Metrics::bytes_received, "UDP payload received."},
    {"sent_datagrams_total", &Metrics::datagrams_sent, "Datagrams sent."},
    {"sent_bytes_total", &Metrics::bytes_sent, "UDP payload sent."},
    {"rate_limited_total", &Metrics::rate_limited, "Queries, handshakes and rcon requests dropped by a rate limit."},
    {"rcon_failures_total", &Metrics::bad_rcon, "Rcon requests with a wrong password."},
    {"connections_total", &Metrics::connections, "Clients admitted."},
    {"timeouts_total", &Metrics::timeouts, "Clients dropped for their silence."},
    {"entities_left_out_total", &Metrics::entities_left_out, "Visible entities that did not fit, over all snapshots."},
    {"events_left_out_total", &Metrics::events_left_out, "Events that a client could have seen, and was never sent."},
});

std::string sample(std::string_view name, std::string_view help, const auto& value, std::string_view labels = "") {
  return fmt::format("# HELP gentity_{0} {1}\n# TYPE gentity_{0} {2}\ngentity_{0}{3} {4}\n", name, help,
                     name.ends_with("_total") ? "counter" : "gauge", labels, value);
}

/// Whatever a file is called, its name must stay one label, in valid UTF-8.
std::string label_value(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; }, '_');
  return text;
}

}  // namespace

std::string to_prometheus(const Metrics& metrics) {
  std::string text =
      sample("map_info", "The map being played.", 1, fmt::format(R"({{map="{}"}})", label_value(metrics.map)));
  for (const Series& series : all_series) text += sample(series.name, series.help, metrics.*series.value);
  return text + sample("busy_seconds_total", "Time spent on frames and datagrams.", metrics.busy.count());
}

struct MetricsEndpoint::Parts {
  using Clock = std::chrono::steady_clock;

  net::Address address;
  httplib::Server http;
  std::thread listener;
  std::atomic<bool> ended = false;

  std::mutex mutex;
  Metrics latest;
  std::optional<Clock::time_point> published_at;

  void answer(const httplib::Request& request, httplib::Response& response) {
    const std::scoped_lock lock(mutex);
    if (request.method != "GET" && request.method != "HEAD") {
      response.status = 405;
    } else if (request.path == "/metrics") {
      response.set_content(to_prometheus(latest), "text/plain; version=0.0.4");
    } else if (request.path == "/health") {
      const bool running = published_at && Clock::now() - *published_at < patience;
      response.status = running ? 200 : 503;
      response.set_content(running ? "ok\n" : "no frame has been played lately\n", "text/plain");
    } else {
      response.status = 404;
      response.set_content("the routes are /metrics and /health\n", "text/plain");
    }
  }
};

MetricsEndpoint::MetricsEndpoint(const net::Address& local) : parts_(std::make_unique<Parts>()) {
  constexpr int threads = 4;
  httplib::Server& http = parts_->http;
  http.new_task_queue = [] { return new httplib::ThreadPool(threads); };
  http.set_keep_alive_max_count(1).set_keep_alive_timeout(1).set_read_timeout(1).set_write_timeout(1);
  // The library's default would share a port that is in use.
  http.set_socket_options([](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  // Before routing, so that no request's body is ever read.
  http.set_pre_routing_handler([parts = parts_.get()](const httplib::Request& request, httplib::Response& response) {
    parts->answer(request, response);
    return httplib::Server::HandlerResponse::Handled;
  });

  const std::string host = local.host_text();
  const int port = local.port == 0                       ? http.bind_to_any_port(host)
                   : http.bind_to_port(host, local.port) ? local.port
                                                         : -1;
  if (port < 0) {
    throw InputError(fmt::format("cannot serve metrics on {}: the port is in use, or the address is not this machine's",
                                 to_string(local)));
  }
  parts_->address = {local.host, static_cast<std::uint16_t>(port)};
  parts_->listener = std::thread([parts = parts_.get()] {
    parts->http.listen_after_bind();
    parts->ended = true;
  });
  // Until then it would not hear `stop`.
  while (!http.is_running() && !parts_->ended) std::this_thread::yield();
}

MetricsEndpoint::~MetricsEndpoint() {
  parts_->http.stop();
  parts_->listener.join();
}

net::Address MetricsEndpoint::local_address() const { return parts_->address; }

void MetricsEndpoint::publish(const Metrics& metrics) {
  const std::scoped_lock lock(parts_->mutex);
  parts_->latest = metrics;
  parts_->published_at = Parts::Clock::now();
}

}  // namespace gentity::server
