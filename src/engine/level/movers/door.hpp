// Sliding doors. The games give them different keys, and call these steps from their own spawn functions.
#pragma once

#include "engine/level/movers/mover.hpp"

namespace gentity {

/// The keys that both games' doors have.
struct Door {
  static constexpr std::string_view part_name = "door";
  static constexpr std::uint32_t starts_open = 1;
  static constexpr std::uint32_t crusher = 4;

  Vec3 angles;
  float speed = 400;
  float wait = 2;
  float lip = 8;
  int damage = 2;
  bool opens_on_approach = false;
  Entity trigger;

  void declare(Fields& fields);
};

/// The zone in front of a door and behind it.
struct DoorTrigger {
  static constexpr std::string_view part_name = "door_trigger";

  Entity door;
  int axis = 0;  ///< The axis on which the door is thinnest.

  void declare(Fields& fields);
};

/// `func_door` with the keys and flags that both games have, and no spawn function. Declares what it needs.
Class door_class(Registry& registry);

/// Sets up a door from its keys. A door with no targetname and no health gets a trigger, if `may_have_trigger`.
void set_up_door(Level& level, Entity self, bool may_have_trigger);

}  // namespace gentity
