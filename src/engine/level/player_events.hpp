// A move puts its events straight into the player's own state. Other clients hear of them through the outbox.
#pragma once

#include <cstddef>

#include "gentity/level.hpp"

namespace gentity {

/// Make one before a player's commands are played, and call `announce` after them.
class PlayerEvents {
 public:
  PlayerEvents(Level& level, Entity player);

  void announce() const;

 private:
  Level& level_;
  Entity player_;
  int first_;               ///< The sequence of the player's ring.
  std::ptrdiff_t earlier_;  ///< How many events the outbox had.
};

}  // namespace gentity
