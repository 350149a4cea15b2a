// What every tool says when no gate is to blame for a missing route.
#pragma once

#include <string_view>

namespace gentity::nav {

inline constexpr std::string_view no_route_cause =
    "no route leads there, whatever is opened or built (routes know no trick jumps, and no rides on a script_mover)";

}  // namespace gentity::nav
