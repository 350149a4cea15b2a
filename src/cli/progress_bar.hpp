#pragma once

#include <chrono>

#include "gentity/time.hpp"

namespace gentity::cli {

/// One line on standard error, if that is a terminal and the run has taken long enough to wonder about.
class ProgressBar {
 public:
  ProgressBar(Time total, bool wanted);
  ~ProgressBar() { erase(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void update(Time done, std::size_t entities);
  /// Makes way for other output, until the next update.
  void erase();

 private:
  Time total_;
  bool on_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point next_drawing_;
};

}  // namespace gentity::cli
