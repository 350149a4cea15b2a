// What lies about for players to take: health, ammunition and weapons.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_items(Registry& registry);

struct Drop {
  Entity dropper;  ///< A player. A pack that helps a team mate earns them points.
  Vec3 from;
  Vec3 velocity;
};

// Each returns null at the entity cap. What nobody takes goes after 30 seconds.

Entity drop_health_pack(Level& level, const Drop& drop);
Entity drop_ammo_pack(Level& level, const Drop& drop, int units);
/// `weapon` is the game's number, and `rounds` all its ammunition. Null too if no item stands for that weapon.
Entity drop_weapon(Level& level, const Drop& drop, int weapon, int rounds);

}  // namespace gentity::et
