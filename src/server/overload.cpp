#include "server/overload.hpp"

#include <fmt/core.h>

#include <utility>

namespace gentity::server {
namespace {

constexpr Time measuring_time = 2s;
constexpr Time warning_interval = 60s;
/// The share of frames that must reach clients.
constexpr double lowest_share_sent = 0.9;

}  // namespace

void OverloadMonitor::restart(const Metrics& metrics, Time now) {
  started_at_ = now;
  at_start_ = metrics;
}

std::optional<OverloadMonitor::Report> OverloadMonitor::update(Metrics& metrics, Time now) {
  if (metrics.levels != at_start_.levels) restart(metrics, now);
  const std::chrono::duration<double> elapsed = now - started_at_;
  if (elapsed < measuring_time) return {};
  const auto per_second = [&](std::uint64_t Metrics::* counter) {
    return static_cast<double>(metrics.*counter - at_start_.*counter) / elapsed.count();
  };
  const double due = per_second(&Metrics::frames) + per_second(&Metrics::skipped_frames);
  const double sent = per_second(&Metrics::frames) - per_second(&Metrics::late_frames);
  restart(metrics, now);

  const bool is_overloaded = sent < lowest_share_sent * due;
  metrics.overloaded = is_overloaded ? 1 : 0;
  if (!is_overloaded) {
    if (!std::exchange(has_reported_overload_, false)) return {};
    return Report{.text = "the server keeps up with its frames again"};
  }
  if (warned_at_ && now - *warned_at_ < warning_interval) return {};
  warned_at_ = now;
  has_reported_overload_ = true;
  return Report{
      .is_overloaded = true,
      .text = fmt::format("the server is overloaded: clients get {:.1f} of {:.0f} snapshots a second", sent, due)};
}

}  // namespace gentity::server
