// func_debris: brushes that clients throw when a script says so.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_debris(Registry& registry);

/// Once the map has spawned: points each piece at its target.
void aim_debris(Level& level);

/// Has clients throw the pieces of that name.
void throw_debris(Level& level, std::string_view name);

}  // namespace gentity::et
