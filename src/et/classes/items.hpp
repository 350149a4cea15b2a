// What lies about for players to take: health, ammunition and weapons.
#pragma once

#include "et/weapons/numbers.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

/// The items, misc_spawner and target_give.
void declare_items(Registry& registry);

// Steps that items share with carried objectives.

/// The keys that both have.
struct Pickup {
  static constexpr std::string_view part_name = "pickup";

  std::string model;
  std::string noise;
  Entity dropper;

  void declare(Fields& fields);
};

inline constexpr Time dropped_item_life = 30s;

/// It comes to rest 200 ms after it spawns. One with a targetname stays hidden until it is used.
Class pickup_class(std::string name, std::string help);
void reveal_pickup(Level& level, Entity self);
/// Makes a newly spawned one fall from where it is.
void throw_pickup(Level& level, Entity self, Vec3 velocity);
void play_pickup_sound(Level& level, Entity self, Entity player);

/// For the activate key, which unlike a touch swaps weapons. Returns false for what is not an item or objective.
bool reach_for(Level& level, Entity entity, Entity player);

/// Drops the item of that title or classname where `source` is. Null, with a diagnostic, if there is none.
Entity drop_named_item(Level& level, Entity source, std::string_view name);

struct Drop {
  Entity dropper;  ///< A player. A pack that helps a team mate earns them points.
  Vec3 from;
  Vec3 velocity;
};

// Each returns null at the entity cap. What nobody takes goes after 30 seconds.

Entity drop_health_pack(Level& level, const Drop& drop);
Entity drop_ammo_pack(Level& level, const Drop& drop, int units);
/// `rounds` is all its ammunition. Null too if no item stands for that weapon.
Entity drop_weapon(Level& level, const Drop& drop, Weapon weapon, int rounds);

}  // namespace gentity::et
