// Locks, and what it takes to open a door.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

struct DoorLock {
  static constexpr std::string_view part_name = "lock";
  static constexpr int locked = -1;

  std::optional<int> key;

  void declare(Fields& fields) {
    fields.key("key", key, "-1 is locked and 0 is not. Without it, a door is locked if anything targets it.");
    fields.digest(key == locked);
  }
};

/// Whether the entity is a `func_door` or a `func_door_rotating`.
bool is_door(const Level& level, Entity entity);
bool is_secret_door(const Level& level, Entity entity);

/// Reports a `key` at which the game stops. Every kind of door calls this as it spawns.
void check_door_key(Level& level, Entity door);

/// Once the map has spawned: locks the doors that have no `key` and are meant to be opened by another entity.
void lock_targeted_doors(Level& level);

/// Uses the door and fires its targets, unless it is moving, locked, held open by an activator, or closed to this
/// activator's team.
void try_door(Level& level, Entity door, Entity other, Entity activator);

}  // namespace gentity::et
