#include "tools/playtest/stuck_meter.hpp"

#include <algorithm>

namespace gentity::playtest {

void StuckMeter::add(Time now, Time length, Vec3 origin, Excuse excuse) {
  time_.total += length;
  switch (excuse) {
    case Excuse::none: break;
    case Excuse::dead: time_.dead += length; break;
    case Excuse::not_free: time_.not_free += length; break;
    case Excuse::fighting: time_.fighting += length; break;
    case Excuse::working: time_.working += length; break;
    case Excuse::guarding: time_.guarding += length; break;
  }
  if (excuse == Excuse::dead || excuse == Excuse::not_free) {
    flush();
    return;
  }
  window_.push_back({now, length, origin, excuse});
  while (window_.size() > 1 && now - window_[1].now >= stuck_time) count_oldest();
  if (now - window_.front().now >= stuck_time) mark_window();
}

void StuckMeter::flush() {
  while (!window_.empty()) count_oldest();
}

/// The oldest sample only says where the bot was as the window began.
void StuckMeter::mark_window() {
  const Vec3 start = window_.front().origin;
  const auto is_near = [&](const Sample& sample) {
    return dot(sample.origin - start, sample.origin - start) <= stuck_radius * stuck_radius;
  };
  if (!std::all_of(window_.rbegin(), window_.rend(), is_near)) return;
  const auto first = window_.begin() + 1;
  const bool is_stuck =
      std::all_of(first, window_.end(), [](const Sample& each) { return each.excuse == Excuse::none; });
  for (auto sample = first; sample != window_.end(); ++sample) {
    sample->is_still = true;
    if (is_stuck && !sample->is_stuck) count_stuck(*sample);
  }
}

void StuckMeter::count_stuck(Sample& sample) {
  sample.is_stuck = true;
  time_.stuck += sample.length;
  const Time began = sample.now - sample.length;
  if (spells_.empty() || spells_.back().began + spells_.back().length != began)
    spells_.push_back({sample.origin, began});
  spells_.back().length += sample.length;
}

void StuckMeter::count_oldest() {
  if (const Sample& sample = window_.front(); sample.is_still && !sample.is_stuck) {
    (sample.excuse == Excuse::fighting   ? time_.fighting_still
     : sample.excuse == Excuse::working  ? time_.working_still
     : sample.excuse == Excuse::guarding ? time_.guarding_still
                                         : time_.between_still) += sample.length;
  }
  window_.pop_front();
}

}  // namespace gentity::playtest
