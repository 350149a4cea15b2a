// Solids that travel, and push or carry what is in their way.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

/// Links an entity as a mover, and sends it from where it is along a straight line, for at least 1 ms. While something
/// cannot be pushed it waits, and gets `blocked` in each frame. Once it is there it gets `reached` in each frame, until
/// that calls `stop_mover` or sends it on.
void move_to(Level& level, Entity entity, Vec3 destination, Time duration);

/// Stops a mover of `move_to` where it is, which at the end of its way is exactly its destination. It can serve as
/// `reached`.
void stop_mover(Level& level, Entity self);

}  // namespace gentity
