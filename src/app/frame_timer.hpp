// Measures the CPU time that frames take.
#pragma once

#include <chrono>
#include <vector>

namespace gentity {

/// Of the calling thread, in microseconds. What reading the clock costs is subtracted.
class FrameTimer {
 public:
  FrameTimer();

  void start() { started_ = cpu_time(); }
  void stop() { add(cpu_time() - started_ - clock_cost_); }
  void add(std::chrono::nanoseconds frame);

  /// Both are 0 until a frame has been timed.
  [[nodiscard]] double mean_us() const;
  /// The least time that 99% of the frames stay within.
  [[nodiscard]] double p99_us() const;

 private:
  static std::chrono::nanoseconds cpu_time();

  std::chrono::nanoseconds clock_cost_ = std::chrono::nanoseconds::max();
  std::chrono::nanoseconds started_{};
  std::vector<float> frames_us_;
};

}  // namespace gentity
