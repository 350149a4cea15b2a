// The weapon in a player's hand. Its timers run on the player's commands, and not on frames:
//
//   ready --fire--> delay --> shot --> cycle --fire still held--> shot ...
//     |--another weapon wanted--> dropping --> raising --> ready
//     |--clip empty, or the reload key--> reloading --> ready
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_handling(Registry& registry);

/// Plays a standing player's command on their weapon, for `span`, once they have moved. `view_before` is from before
/// the command.
void handle_weapon(Level& level, Entity player, const Command& command, Time span, Vec3 view_before);

/// The share of their speed that the weapon in hand leaves a player.
float weapon_speed_scale(const Level& level, Entity player, const Command& command);

}  // namespace gentity::et
