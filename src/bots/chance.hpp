// Draws from a bot's generator, and spans in seconds.
#pragma once

#include "gentity/math.hpp"
#include "gentity/random.hpp"
#include "gentity/time.hpp"

namespace gentity::bots {

inline float between(Random& random, float low, float high) { return low + (high - low) * random.unit(); }
inline Time between(Random& random, Time low, Time high) {
  return low + Time(static_cast<Time::rep>(random.pick(static_cast<std::size_t>((high - low).count()) + 1)));
}
inline bool happens(Random& random, float chance) { return random.unit() < chance; }

constexpr Time from_seconds(float seconds) { return Time(to_int(seconds * 1000)); }

}  // namespace gentity::bots
