// Which shots cost a covert ops their disguise.
#pragma once

#include "gentity/et/weapon.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

/// Whether firing this weapon ends a disguise. A loud one always does, and a quiet one does if an enemy sees the
/// shooter.
bool shot_ends_disguise(Level& level, Entity shooter, Weapon weapon);

}  // namespace gentity::et
