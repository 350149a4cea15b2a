// How an entity looks to clients now. What follows from its class's own parts is worked out only when it is sent, so
// a level that nobody watches pays nothing for it.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// How clients move an entity that is on a spline.
enum class SplineCourse : std::uint8_t { none, curve, chords };

struct Appearance {
  NetState net;
  NetExtras extras;
  std::uint8_t next_weapon = 0;    ///< The one that a player is changing to.
  bool passable = false;           ///< It is drawn, but players walk through it.
  std::optional<int> leader;       ///< The fixed number of the wagon that it follows.
  SplineCourse position_course{};  ///< The trajectory then holds only the timing.
  SplineCourse angles_course{};
};

/// Of a live entity that has a networked part.
Appearance appearance_of(const Level& level, Entity entity);

/// The entity on whose model clients draw this vehicle's gun; null for anything else.
Entity shown_gun_bearer(const Level& level, Entity entity);

}  // namespace gentity::et
