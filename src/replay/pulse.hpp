// The cheap check that a recording keeps of every frame.
#pragma once

#include <string_view>

#include "gentity/level.hpp"

namespace gentity::replay {

/// A few signs of a level's state, whose cost does not grow with its entities. Most differences reach one at once, so
/// it names the frame where hashing the whole of every frame would be too slow.
struct Pulse {
  std::uint16_t chance = 0;    ///< The random numbers.
  std::uint16_t entities = 0;  ///< How many there are, and how often they have been linked.
  std::uint16_t players = 0;   ///< Their places, speeds, health and scores.
};

Pulse pulse_of(const Level& level);

/// Empty if they are equal.
std::string_view describe_difference(const Pulse& recorded, const Pulse& played);

}  // namespace gentity::replay
