// Turns the public API's `Location` into the starts and the goal of a search.
#pragma once

#include "gentity/route.hpp"
#include "nav/navigator.hpp"

namespace gentity::nav {

/// The point, or the origin of an entity that has no brushes. For any other entity, the nodes in or beside it.
std::vector<Vec3> starts_at(const Navigator& navigator, const Level& level, const Location& location);

Goal goal_for(const Level& level, const Location& location);

}  // namespace gentity::nav
