#pragma once

#include "engine/level/gear_catalog.hpp"

namespace gentity::arena {

/// What mods can name and change in OpenArena.
GearCatalog catalog();

}  // namespace gentity::arena
