// Items that players pick up: health, ammunition and weapons.
#pragma once

#include "gentity/et/weapon.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

/// Declares the items, misc_spawner and target_give.
void declare_items(Registry& registry, Edition edition);

// Helpers that items share with carried objectives.

/// The keys of both items and carried objectives.
struct PickupKeys {
  static constexpr std::string_view part_name = "pickup";

  std::string model;
  std::string noise;
  Entity dropper;

  void declare(Fields& fields);
};

inline constexpr Bounds pickup_box{{-10, -10, 0}, {10, 10, 10}};
inline constexpr Time dropped_item_life = 30s;

/// The base class of anything that is picked up. It drops to the floor 200 ms after it spawns, and with a targetname
/// stays hidden until it is used.
Class pickup_class(std::string name, std::string help);
void reveal_pickup(Level& level, Entity self);
/// Throws a newly spawned pickup from its origin.
void throw_pickup(Level& level, Entity self, Vec3 velocity);
/// Gives a pickup that has just settled or been thrown the fields by which clients draw it.
void show_pickup(Level& level, Entity self);
void play_pickup_sound(Level& level, Entity self, Entity player);

/// Picks an item or objective up with the activate key, which unlike a touch can swap weapons. Returns false for any
/// other entity.
bool pick_up_by_activate_key(Level& level, Entity entity, Entity player);

/// Drops the item of that title or classname where `source` is. Null, with a diagnostic, if there is none.
Entity drop_named_item(Level& level, Entity source, std::string_view name);

struct ItemDrop {
  Entity dropper;  ///< A player. A pack that helps a team mate of another class earns them points.
  Vec3 from;
  Vec3 velocity;
};

// Each of these returns null if no entity slot is free. A dropped item that nobody takes is removed after 30 seconds.

Entity drop_health_pack(Level& level, const ItemDrop& drop);
Entity drop_ammo_pack(Level& level, const ItemDrop& drop, int units);
/// `rounds` is the weapon's total ammunition. Also returns null if the weapon has no item.
Entity drop_weapon(Level& level, const ItemDrop& drop, Weapon weapon, int rounds);

}  // namespace gentity::et
