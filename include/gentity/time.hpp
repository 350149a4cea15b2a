#pragma once

#include <chrono>

namespace gentity {

/// Level time, or a span of it, in 64-bit milliseconds.
using Time = std::chrono::milliseconds;

using std::chrono_literals::operator""ms;
using std::chrono_literals::operator""s;

}  // namespace gentity
