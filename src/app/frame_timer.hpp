// Measures the CPU time that frames take.
#pragma once

#include <chrono>
#include <vector>

namespace gentity {

/// Measures the calling thread's CPU time, less the cost of reading the clock.
class FrameTimer {
 public:
  FrameTimer();

  void start() { started_ = cpu_time(); }
  void stop() { add(cpu_time() - started_ - clock_cost_); }
  void add(std::chrono::nanoseconds frame);

  /// Both are 0 until a frame has been timed.
  [[nodiscard]] double mean_us() const;
  /// The 99th percentile of the frames' times.
  [[nodiscard]] double p99_us() const;

 private:
  static std::chrono::nanoseconds cpu_time();

  std::chrono::nanoseconds clock_cost_ = std::chrono::nanoseconds::max();
  std::chrono::nanoseconds started_{};
  std::vector<float> frames_us_;
};

}  // namespace gentity
