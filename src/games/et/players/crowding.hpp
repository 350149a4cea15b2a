// Players who are in each other's way: those who overlap drift apart, and under `legacy` one can shove another.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// A part of a player, added when it is first needed.
struct Crowding {
  static constexpr std::string_view part_name = "crowding";

  bool overlaps = false;  ///< Others walk through the player, who is pushed until there is room.
  bool held_activate = false;
  Time next_shove{};
  Entity shoved_by;  ///< Until the player has their footing again.

  void declare(Fields& fields);
};

/// Call this at the end of each frame.
void push_and_shove(Level& level);

/// For a player who has just been revived, and may be inside others. One who is inside the world is moved to the medic,
/// who may be null.
void squeeze_in(Level& level, Entity player, Entity medic);

/// The player whose shove or knock-back this one has not yet recovered from; null if none.
Entity pusher_of(const Level& level, Entity player);

}  // namespace gentity::et
