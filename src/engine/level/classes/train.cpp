#include "engine/level/classes/train.hpp"

#include <set>

#include "engine/level/classes/classes.hpp"
#include "engine/level/firing.hpp"
#include "engine/level/movers/mover.hpp"

namespace gentity {
namespace {

Entity corner_after(Level& level, Entity corner) {
  for (const Entity target : level.named(level.target(corner))) {
    if (level.classname(target) == "path_corner") return target;
  }
  level.warn(corner, "missing-target", "targets no path_corner, so its train never starts");
  return {};
}

void reach_corner(Level& level, Entity self) { pass_corner(level, self); }

void start_train(Level& level, Entity self) {
  if (find_route(level, self)) pass_corner(level, self);
}

void spawn_corner(Level& level, Entity self) {
  if (!level.targetname(self).empty()) return;
  level.warn(self, "missing-targetname", "needs a targetname, and is left out");
  level.free(self);
}

}  // namespace

void set_up_train(Level& level, Entity self) {
  if (level.target(self).empty()) {
    level.warn(self, "missing-target", "needs a target, and is left out");
    return level.free(self);
  }
  set_up_mover(level, self, level.get<Train>(self).speed);
  level.think(self, stock_frame_time);
}

bool find_route(Level& level, Entity self) {
  const Entity first = first_target(level, self);
  if (!first) return false;
  std::set<std::uint32_t> visited;
  for (Entity corner = first; visited.insert(corner.slot).second;) {
    const Entity next = corner_after(level, corner);
    if (!next) return false;
    level.add<PathCorner>(corner).next = next;
    corner = next;
  }
  level.get<Train>(self).next_corner = first;
  return true;
}

Entity pass_corner(Level& level, Entity self) {
  auto& train = level.get<Train>(self);
  const Entity here = train.next_corner;
  level.fire_targets(here, {});
  const auto* corner = level.find<PathCorner>(here);
  if (!level.alive(self) || corner == nullptr || !level.alive(corner->next)) return {};
  train.next_corner = corner->next;

  auto& mover = level.get<Mover>(self);
  mover.start = level.shared(here).origin;
  mover.end = level.shared(corner->next).origin;
  const float speed = std::max(corner->speed != 0 ? corner->speed : train.speed, 1.0F);
  const float distance = length(mover.end - mover.start);
  NetState& net = level.net(self);
  net.pos.duration = mover.duration = travel_time(distance, speed);
  net.loop_sound = 0;
  // Mappers teleport a train with a very fast leg, which clients should not see it fly along.
  std::uint16_t& server_flags = level.shared(self).server_flags;
  server_flags &= ~server_flag::no_client;
  if (distance * 1000 / speed < 1) server_flags |= server_flag::no_client;

  set_mover_state(level, self, MoverState::going, level.now());
  if (corner->wait != 0) {
    net.pos.type = TrajectoryType::stationary;
    level.think(self, start_planned_leg, from_seconds(corner->wait));
  }
  return here;
}

void start_planned_leg(Level& level, Entity self) {
  Trajectory& path = level.net(self).pos;
  path.type = TrajectoryType::linear_stop;
  path.time = level.now();
}

Class train_class() {
  return {.name = "func_train",
          .help = "Takes its origin round the loop of path_corners that it targets. It waits if blocked.",
          .shape = Shape::brush,
          .parts = {part<Train>, part<Mover>},
          .spawn = set_up_train,
          .think = start_train,
          .reached = reach_corner,
          .use = use_mover};
}

Class corner_class() {
  return {.name = "path_corner",
          .help = "A stop on a train's path. It targets the next, and fires its targets as a train arrives.",
          .parts = {part<PathCorner>},
          .spawn = spawn_corner};
}

void declare_trains(Registry& registry) {
  registry.add("func_train.set_off", start_planned_leg);
  registry.add(train_class());
  registry.add(corner_class());
}

}  // namespace gentity
