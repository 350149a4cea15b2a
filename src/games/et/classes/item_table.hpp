// Every item of W:ET but the carried objectives.
#pragma once

#include <span>

#include "gentity/et/weapon.hpp"
#include "gentity/game_kind.hpp"

namespace gentity::et {

enum class ItemKind : std::uint8_t { health, ammo_pack, weapon, ornament };

struct ItemType {
  std::string_view classname;
  ItemKind kind = ItemKind::ornament;
  int amount = 0;  ///< Health points; or the clips or rounds in an item that `spawnitem` drops.
  Weapon weapon = Weapon::none;
  std::string_view title;  ///< The name that `spawnitem` accepts besides the classname.
  std::optional<Edition> only_in;
  std::string_view legacy_title;  ///< A further title that only ET: Legacy accepts.

  [[nodiscard]] bool exists_in(Edition edition) const { return only_in.value_or(edition) == edition; }
  /// Whether a `spawnitem` value names this item. A title matches in any letter case.
  [[nodiscard]] bool answers_to(std::string_view name, Edition edition) const;
};

/// The items of both editions. Saves hold indices into this table, so add new rows only at its end.
std::span<const ItemType> item_types();

/// The number by which ET: Legacy's clients know the item or carried objective of this class; 0 if they do not.
int sent_item_number(std::string_view classname);

}  // namespace gentity::et
