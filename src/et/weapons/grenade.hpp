// What players throw: the hand grenade, and the smoke canister that marks an air strike.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

struct Throw {
  Entity thrower;  ///< A player.
  Vec3 from;
  Vec3 velocity;
  Time fuse = 2500ms;  ///< Until a grenade explodes, or a canister asks for its strike.
};

void declare_grenades(Registry& registry);

/// Both return null at the entity cap.
Entity throw_hand_grenade(Level& level, const Throw& request);
Entity throw_smoke_canister(Level& level, const Throw& request);

/// Throws `InputError` for a missile that W:ET does not have, or a thrower with no side.
void throw_from_input(Level& level, Entity player, const input::Fire& shot);

}  // namespace gentity::et
