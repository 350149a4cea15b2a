// The values of keys that several of W:ET's classes have.
#pragma once

#include "gentity/fields.hpp"

namespace gentity::et {

inline constexpr Choices cursor_hints{
    "HINT_NONE HINT_ACTIVATE HINT_BREAKABLE HINT_BUILD HINT_BUTTON HINT_CHAIR HINT_CONSTRUCTIBLE HINT_DISARM HINT_DOOR "
    "HINT_DOOR_LOCKED HINT_DYNAMITE HINT_KNIFE HINT_LADDER HINT_LANDMINE HINT_LOCKPICK HINT_REVIVE HINT_SATCHELCHARGE "
    "HINT_TANK HINT_UNIFORM HINT_WATER",
    "players may see the usual icon, or none"};

/// The values of `constructible_class`. 0 is the same as leaving the key out.
inline constexpr Choices objective_classes{"0 2 3", "it has no effect"};

inline constexpr Choices weapon_classes{"0 1 2 3", "it names no class of weapons"};

}  // namespace gentity::et
