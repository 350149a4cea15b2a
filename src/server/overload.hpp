// Notices when a server cannot keep up with its frame rate, and words the report.
#pragma once

#include <optional>
#include <string>

#include "gentity/time.hpp"
#include "server/metrics.hpp"

namespace gentity::server {

class OverloadMonitor {
 public:
  struct Report {
    bool is_overloaded = false;  ///< Otherwise an overload that was reported has ended.
    std::string text;
  };

  /// Starts a new measurement. Loading a map always delays frames, which is no overload.
  void restart(const Metrics& metrics, Time now);
  /// Call it after each sent frame. It keeps `metrics.overloaded` up to date, and reports at most once a minute.
  std::optional<Report> update(Metrics& metrics, Time now);

 private:
  Time started_at_{};
  Metrics at_start_;
  std::optional<Time> warned_at_;
  bool has_reported_overload_ = false;
};

}  // namespace gentity::server
