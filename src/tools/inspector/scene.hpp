// What the page draws of one frame.
#pragma once

#include "gentity/level.hpp"
#include "tools/inspector/event_history.hpp"
#include "tools/inspector/http.hpp"

namespace gentity::inspector {

/// Past these, a body is drawn as a dot, and trails and blasts are left out.
namespace scene_limits {
inline constexpr std::size_t bodies = 2048;
inline constexpr std::size_t trails = 512;
inline constexpr std::size_t blasts = 128;
}  // namespace scene_limits

/// All that is drawn of the level's present frame, as a binary response. It does not depend on an earlier scene, so
/// seeking shows the same as playing.
HttpResponse scene_of(const Level& level, const EventHistory& events);

}  // namespace gentity::inspector
