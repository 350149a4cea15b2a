// shooter_rocket, shooter_grenade, shooter_plasma.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

void declare_shooters(Registry& registry);

}  // namespace gentity::arena
