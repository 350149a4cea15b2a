#pragma once

#include <chrono>
#include <string_view>

#include "gentity/time.hpp"

namespace gentity::cli {

/// One line on standard error, if that is a terminal and the run has lasted half a second.
class ProgressBar {
 public:
  ProgressBar(Time total, bool wanted);
  ~ProgressBar() { erase(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void update(Time done, std::size_t entities);
  /// For work that is not measured in level time. `share` goes from 0 to 1.
  void update(double share, std::string_view label);
  /// Shows a label at once, for work that tells of no progress.
  void announce(std::string_view label);
  /// Clears the line for other output, until the next update.
  void erase();

 private:
  [[nodiscard]] bool is_due() const { return on_ && std::chrono::steady_clock::now() >= next_drawing_; }

  Time total_;
  bool on_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point next_drawing_;
};

}  // namespace gentity::cli
