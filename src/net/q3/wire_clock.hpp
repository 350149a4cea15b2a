// Converts level time to the time on the wire, which has 32 bits and counts milliseconds from an epoch.
#pragma once

#include <algorithm>
#include <cstdint>

#include "gentity/time.hpp"

namespace gentity::net::q3 {

struct WireClock {
  Time epoch{};
  Time now{};  ///< In level time.

  [[nodiscard]] std::int32_t operator()(Time time) const {
    constexpr Time earliest(INT32_MIN / 16);  // so that the client's `now - time` does not overflow
    return static_cast<std::int32_t>((std::clamp(time, epoch + earliest, epoch + Time(INT32_MAX)) - epoch).count());
  }
};

}  // namespace gentity::net::q3
