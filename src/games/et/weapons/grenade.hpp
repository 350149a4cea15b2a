// The hand grenade.
#pragma once

#include "gentity/et/firing.hpp"

namespace gentity::et {

void declare_grenades(Registry& registry);

/// `fuse` is what is left of one that was lit in the hand. Returns null at the entity cap.
Entity throw_hand_grenade(Level& level, Entity thrower, const ThrowStart& start, std::optional<Time> fuse);

}  // namespace gentity::et
