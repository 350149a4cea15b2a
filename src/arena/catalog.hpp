#pragma once

#include "game/catalog.hpp"

namespace gentity::arena {

/// What mods can name and change in OpenArena.
Catalog catalog();

}  // namespace gentity::arena
