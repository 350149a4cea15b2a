// The cheap check that a recording keeps of every frame.
#pragma once

#include <string_view>

#include "gentity/level.hpp"

namespace gentity::replay {

/// Checksums of a few parts of a level, whose cost does not grow with its entities. Most desyncs change one of them at
/// once, so they find the frame even where a full hash of every frame would be too slow.
struct FrameChecksum {
  std::uint16_t random = 0;    ///< Of the random number generator's state.
  std::uint16_t entities = 0;  ///< Of the counts of entities and of links.
  std::uint16_t players = 0;   ///< Of the players' origins, velocities, health and scores.
};

FrameChecksum frame_checksum(const Level& level);

/// Says which part differs; empty if the checksums are equal.
std::string_view describe_difference(const FrameChecksum& recorded, const FrameChecksum& played);

}  // namespace gentity::replay
