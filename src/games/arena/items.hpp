// OpenArena's items: what there is, and what taking it does.
#pragma once

#include <span>

#include "engine/level/items.hpp"

namespace gentity::arena {

enum class ItemKind : std::uint8_t { none, weapon, ammo, armor, health, powerup, holdable, rune, team };

struct ItemType {
  std::string_view classname;
  ItemKind kind = ItemKind::none;
  int amount = 0;  ///< For a powerup, seconds.
  int tag = 0;     ///< The `weapon`, `powerup` or `holdable`.
};

/// The spawnflags that keep a rune for one team.
inline constexpr std::uint32_t rune_for_red = 2;
inline constexpr std::uint32_t rune_for_blue = 4;

/// All item types, by item index. Entry 0 is no item.
std::span<const ItemType> item_types();

/// The index of an item type, or 0 if there is no such item.
int item_index(std::string_view classname);
int item_index(ItemKind kind, int tag);

/// Whether the player holds scout, guard, doubler or ammo regeneration, given as a `powerup`.
inline bool has_rune(const PlayerState& player, int which) {
  return player.persistent_item != 0 && item_types()[player.persistent_item].tag == which;
}

/// Whether the entity is an item that the game type deals with, such as a flag.
bool is_team_item(const Level& level, Entity entity);

void declare_items(Registry& registry);

/// Tells clients to load an item's models.
void register_item(Level& level, int index);

/// The `touch` callback of items: the player takes the item if they can.
void take_item(Level& level, Entity item, Entity player);

/// Makes a taken item, or another item of its team, appear again.
void bring_item_back(Level& level, Entity item);

/// Makes an item that flies, and is removed if nobody takes it. Null if the level's cap is reached.
Entity make_loose_item(Level& level, int index, Vec3 origin, Vec3 velocity);

/// Makes an item that lies on the floor at once. Null if there is no room for it, or the level's cap is reached.
Entity make_placed_item(Level& level, int index, Vec3 origin);

/// Throws an item from a player, turned by `yaw` degrees from the view. Null if the level's cap is reached.
Entity drop_item(Level& level, Entity player, int index, float yaw);

}  // namespace gentity::arena
