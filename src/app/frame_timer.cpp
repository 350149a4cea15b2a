#include "app/frame_timer.hpp"

#include <algorithm>
#include <numeric>

#include "platform/process.hpp"

namespace gentity {

FrameTimer::FrameTimer() {
  constexpr int trials = 200;
  for (int i = 0; i < trials; ++i) {
    start();
    clock_cost_ = std::min(clock_cost_, cpu_time() - started_);
  }
}

std::chrono::nanoseconds FrameTimer::cpu_time() { return thread_time(); }

void FrameTimer::add(std::chrono::nanoseconds frame) {
  frames_us_.push_back(std::max(0.0F, std::chrono::duration<float, std::micro>(frame).count()));
}

double FrameTimer::mean_us() const {
  if (frames_us_.empty()) return 0;
  return std::accumulate(frames_us_.begin(), frames_us_.end(), 0.0) / static_cast<double>(frames_us_.size());
}

double FrameTimer::p99_us() const {
  if (frames_us_.empty()) return 0;
  std::vector<float> frames = frames_us_;
  const auto place = frames.end() - 1 - std::ssize(frames) / 100;
  std::ranges::nth_element(frames, place);
  return *place;
}

}  // namespace gentity
