// The handle by which everything in a level is known.
#pragma once

#include <cstdint>

namespace gentity {

/// A checked reference to an entity. Pass it by value and keep it as long as you like: once the entity is freed, the
/// handle is dead for good, whoever takes the slot. A zeroed handle is null.
struct Entity {
  std::uint32_t slot = 0;  ///< The original's entity number. Entities take their turns in slot order.
  std::uint32_t generation = 0;

  /// Whether the handle is not null. Only `Level::alive` knows whether the entity still exists.
  constexpr explicit operator bool() const { return generation != 0; }
  friend constexpr bool operator==(Entity, Entity) = default;
};

/// Slots below this belong to players, and equal their client numbers.
inline constexpr int max_clients = 64;

/// The worldspawn: what a trace reports for the map's own geometry, and the attacker when there is no other.
inline constexpr Entity world_entity{1022, 1};

}  // namespace gentity
