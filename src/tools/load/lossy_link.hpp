// A network path that loses, delays, reorders and repeats datagrams, the same way for the same seed.
#pragma once

#include <map>
#include <string>

#include "gentity/random.hpp"
#include "gentity/time.hpp"

namespace gentity::load {

struct Impairment {
  int loss_percent = 0;
  int duplicate_percent = 0;
  Time delay{};
  Time jitter{};  ///< Up to this much more delay, which is what reorders datagrams.

  [[nodiscard]] bool any() const { return loss_percent > 0 || duplicate_percent > 0 || delay + jitter > 0ms; }
};

class LossyLink {
 public:
  LossyLink(const Impairment& impairment, std::uint32_t seed) : impairment_(impairment), random_(seed) {}

  void put(std::string_view datagram, Time now) {
    if (happens(impairment_.loss_percent)) return;
    for (int copies = happens(impairment_.duplicate_percent) ? 2 : 1; copies > 0; --copies) {
      in_flight_.emplace(now + impairment_.delay + Time(random_.next() % (impairment_.jitter.count() + 1)), datagram);
    }
  }

  void deliver(Time now, const auto& take) {
    while (!in_flight_.empty() && in_flight_.begin()->first <= now)
      take(in_flight_.extract(in_flight_.begin()).mapped());
  }

 private:
  bool happens(int percent) { return random_.next() % 100 < percent; }

  Impairment impairment_;
  Random random_;
  std::multimap<Time, std::string> in_flight_;
};

}  // namespace gentity::load
