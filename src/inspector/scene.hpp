// What the page draws of one frame.
#pragma once

#include "gentity/level.hpp"
#include "inspector/history.hpp"
#include "inspector/http.hpp"

namespace gentity::inspector {

/// Past these, a body is drawn as a dot, and trails and blasts are left out.
namespace scene_limits {
inline constexpr std::size_t bodies = 2048;
inline constexpr std::size_t trails = 512;
inline constexpr std::size_t blasts = 128;
}  // namespace scene_limits

/// All that is drawn of the level's present frame, as a packet. It needs no earlier one, so a seek shows what play did.
Reply scene_of(const Level& level, const History& history);

}  // namespace gentity::inspector
