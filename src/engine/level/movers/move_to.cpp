// The movers of mods. Each notes its destination in `origin2`, since its trajectory ends only near it.
#include "engine/level/level_state.hpp"
#include "engine/level/turn.hpp"
#include "gentity/mover.hpp"

namespace gentity {

void move_to(Level& level, Entity entity, Vec3 destination, Time duration) {
  duration = std::max(duration, 1ms);
  SharedState& shared = level.shared(entity);
  set_motion(level, entity, MotionKind::mover);
  NetState& net = level.net(entity);
  // Clients draw coloured axes for a mover with no model.
  net.type = net.model_index != 0 ? EntityType::mover : EntityType::general;
  net.pos = {.type = TrajectoryType::linear_stop,
             .time = level.now(),
             .duration = duration,
             .base = shared.origin,
             .delta = (destination - shared.origin) * (1 / to_seconds(duration))};
  net.apos = {.base = shared.angles};
  net.origin2 = destination;
  shared.server_flags |= server_flag::use_current_origin;
  level_state(level).event_logger.credit_motion(entity);
  level.link(entity);
}

void stop_mover(Level& level, Entity self) {
  const NetState& net = level.net(self);
  const Vec3 here = net.pos.position(level.now());
  level.set_origin(self, length(here - net.origin2) < 1 ? net.origin2 : here);
  level.link(self);
}

}  // namespace gentity
