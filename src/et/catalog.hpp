#pragma once

#include "game/catalog.hpp"

namespace gentity::et {

/// What mods can name and change in W:ET.
Catalog catalog();

}  // namespace gentity::et
