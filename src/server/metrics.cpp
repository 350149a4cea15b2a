#include "server/metrics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace gentity::server {
namespace {

struct MetricDefinition {
  std::string_view name;  ///< A counter's ends in `_total`.
  std::uint64_t Metrics::* value;
  std::string_view help;
};

constexpr auto metric_definitions = std::to_array<MetricDefinition>({
    {"clients", &Metrics::clients, "Clients that are connected."},
    {"client_slots", &Metrics::slots, "The setting sv_maxclients."},
    {"entities", &Metrics::entities, "Entities that are alive."},
    {"overloaded", &Metrics::overloaded, "1 if over a tenth of the frames were late or skipped in the last 2 s."},
    {"levels_total", &Metrics::levels, "Maps loaded and restarted."},
    {"frames_total", &Metrics::frames, "Frames played."},
    {"frames_late_total", &Metrics::late_frames, "Frames played so late that no snapshot of them was sent."},
    {"frames_skipped_total", &Metrics::skipped_frames, "Frames given up because the server fell behind."},
    {"snapshots_total", &Metrics::snapshots, "Snapshots sent, to all clients."},
    {"snapshots_held_back_total", &Metrics::snapshots_held_back, "Snapshots not sent because of a client's rate."},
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
    {"downloads_total", &Metrics::downloads, "Archives that clients have downloaded whole, over UDP."},
    {"download_bytes_total", &Metrics::download_bytes, "Bytes sent for downloads."},
    {"output_lines_dropped_total", &Metrics::output_lines_dropped,
     "Lines of output dropped because nothing read them."},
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
  for (const MetricDefinition& metric : metric_definitions)
    text += sample(metric.name, metric.help, metrics.*metric.value);
  return text + sample("busy_seconds_total", "Time spent on frames and datagrams.", metrics.busy.count());
}

}  // namespace gentity::server
