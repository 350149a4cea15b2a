// Every item of W:ET but the carried objectives.
#pragma once

#include <span>

#include "et/weapons/numbers.hpp"

namespace gentity::et {

enum class ItemKind : std::uint8_t { health, ammo_pack, weapon, ornament };

struct ItemType {
  std::string_view classname;
  ItemKind kind = ItemKind::ornament;
  int amount = 0;  ///< Health, units of ammunition, or rounds.
  Weapon weapon = Weapon::none;
  std::string_view title;  ///< What `spawnitem` calls it, beside its classname.
};

std::span<const ItemType> item_types();

}  // namespace gentity::et
