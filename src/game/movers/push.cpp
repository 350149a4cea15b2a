#include "game/movers/push.hpp"

#include <ranges>

#include "game/callbacks.hpp"
#include "game/client.hpp"
#include "game/lookup.hpp"
#include "game/physics.hpp"
#include "game/teams.hpp"

namespace gentity {
namespace {

constexpr int crushing_damage = 99999;

/// Unlike `overlap`, touching does not count.
bool intrudes(const Bounds& a, const Bounds& b) {
  return a.mins.x < b.maxs.x && a.maxs.x > b.mins.x && a.mins.y < b.maxs.y && a.maxs.y > b.mins.y &&
         a.mins.z < b.maxs.z && a.maxs.z > b.mins.z;
}

/// One frame's pushing by one team, which can be undone as a whole.
class Push {
 public:
  explicit Push(Level& level) : level_(level) {}

  /// Moves one member to where it should be now. Returns what blocked it, if anything did.
  Entity advance(Entity pusher) {
    SharedState& shared = level_.shared(pusher);
    const NetState& net = net_of(level_, pusher);
    const Step step{pusher, net.pos.position(level_.now()) - shared.origin,
                    net.apos.angles(level_.now()) - shared.angles};

    const bool turned = shared.angles != Vec3{} || step.turn != Vec3{};
    const Bounds from = turned ? grown({shared.origin, shared.origin}, turning_radius(shared.box)) : shared.link.bounds;
    const Bounds to = from + step.move;
    const std::vector<Entity> candidates = level_.entities_in(turned ? from : merged(from, to), 0, role::pushable);

    shared.origin += step.move;
    shared.angles += step.turn;
    level_.link(pusher);

    for (const Entity candidate : candidates) {
      if (!level_.alive(candidate) || !level_.alive(pusher) || !in_the_way(candidate, pusher, to)) continue;
      if (try_to_push(candidate, step)) continue;
      if (net.pos.type != TrajectoryType::sine && net.apos.type != TrajectoryType::sine) return candidate;
      // A swing never stops.
      level_.damage(candidate,
                    {.amount = crushing_damage, .attacker = pusher, .inflictor = pusher, .means = Means::crush});
    }
    return {};
  }

  /// As in the original, this leaves `SharedState::origin` displaced until the entity next moves.
  void undo() {
    for (const Pushed& pushed : std::views::reverse(pushed_)) {
      if (!level_.alive(pushed.entity)) continue;
      put(pushed.entity, pushed.origin);
      if (PlayerState* player = level_.player_state(pushed.entity)) player->delta_angles[1] = pushed.delta_yaw;
      level_.link(pushed.entity);
    }
  }

 private:
  struct Step {
    Entity pusher;
    Vec3 move;
    Vec3 turn;
  };
  struct Pushed {
    Entity entity;
    Vec3 origin;
    int delta_yaw = 0;
  };

  [[nodiscard]] bool rides(Entity entity, Entity pusher) const { return net_of(level_, entity).ground == pusher; }

  [[nodiscard]] bool in_the_way(Entity entity, Entity pusher, const Bounds& destination) const {
    // A gibbed player has no body to push.
    if (entity.slot < max_clients && net_of(level_, entity).type != EntityType::player) return false;
    if (rides(entity, pusher)) return true;
    return record_of(level_, entity).motion != Motion::missile &&
           intrudes(level_.shared(entity).link.bounds, destination) && touches(entity, pusher) && stuck(entity);
  }

  [[nodiscard]] bool touches(Entity entity, Entity pusher) const {
    if (level_.find<PushNeedsContact>(world_entity) == nullptr) return true;
    const SharedState& solid = level_.shared(pusher);
    return solid.contents != 0 && level_.state().space.in_contact(level_.shared(entity).box + position(entity), solid);
  }

  [[nodiscard]] Vec3 position(Entity entity) const {
    const PlayerState* player = level_.player_state(entity);
    return player != nullptr ? player->origin : net_of(level_, entity).pos.base;
  }

  void put(Entity entity, Vec3 origin) {
    level_.net(entity).pos.base = origin;
    if (PlayerState* player = level_.player_state(entity)) player->origin = origin;
  }

  [[nodiscard]] bool stuck(Entity entity) const {
    const auto* physics = level_.find<Physics>(entity);
    const Contents own_mask = entity.slot < max_clients ? mask::player_solid
                              : physics != nullptr      ? physics->clip_mask
                                                        : 0;
    const Vec3 at = position(entity);
    const SharedState& shared = level_.shared(entity);
    const bool is_capsule = (shared.server_flags & capsule_flag) != 0;
    return level_.trace({at, at, shared.box, own_mask != 0 ? own_mask : mask::solid, is_capsule}, entity).start_solid;
  }

  void lose_ground(Entity entity) {
    NetState& net = level_.net(entity);
    net.ground = {};
    net.displaced = true;
  }

  bool try_to_push(Entity entity, const Step& step) {
    const bool rider = rides(entity, step.pusher);
    if (!rider && (net_of(level_, step.pusher).flags & entity_flag::mover_stop) != 0) return false;

    PlayerState* player = level_.player_state(entity);
    const Vec3 before = position(entity);
    pushed_.push_back({entity, before, player != nullptr ? player->delta_angles[1] : 0});

    const Vec3 arm = before - level_.shared(step.pusher).origin;
    const Axes axes = axes_of(step.turn);
    const Vec3 swing = axes.forward * arm.x - axes.right * arm.y + axes.up * arm.z - arm;
    NetState& net = level_.net(entity);
    net.pos.base = net.pos.base + step.move + swing;
    if (player != nullptr) {
      player->origin = before + step.move + swing;
      player->delta_angles[1] += angle_to_short(step.turn.y);
    }
    if (!rider) lose_ground(entity);

    if (!stuck(entity)) {
      level_.shared(entity).origin = position(entity);
      level_.link(entity);
      return true;
    }
    // The pusher may have moved out from under it, as a trapdoor does.
    put(entity, before);
    if (stuck(entity)) return false;
    lose_ground(entity);
    pushed_.pop_back();
    return true;
  }

  Level& level_;
  std::vector<Pushed> pushed_;
};

/// Delays a member by this frame, so that it stands where it stood.
void hold_back(Level& level, Entity member) {
  const Clock& clock = clock_of(level);
  NetState& net = level.net(member);
  net.pos.time += clock.now - clock.previous;
  net.apos.time += clock.now - clock.previous;
  SharedState& shared = level.shared(member);
  shared.origin = net.pos.position(clock.now);
  shared.angles = net.apos.angles(clock.now);
  level.link(member);
}

bool has_arrived(const NetState& net, Time now) {
  const Trajectory& path = net.pos.type == TrajectoryType::linear_stop ? net.pos : net.apos;
  return path.type == TrajectoryType::linear_stop && now >= path.time + path.duration;
}

}  // namespace

void move_team(Level& level, Entity master) {
  const NetState& lead = net_of(level, master);
  if (lead.pos.is_stationary() && lead.apos.is_stationary()) return;
  const auto for_each_mover = [&](const auto& visit) {
    for_each_member(level, master, [&](Entity member) {
      if (record_of(level, member).motion == Motion::mover) visit(member);
    });
  };

  Push push(level);
  Entity obstacle;
  for_each_mover([&](Entity member) {
    if (!obstacle) obstacle = push.advance(member);
  });
  if (!level.alive(master)) return;
  if (obstacle) {
    push.undo();
    for_each_mover([&](Entity member) { hold_back(level, member); });
    return call(level, Callback::blocked, master, obstacle);
  }
  for_each_mover([&](Entity member) {
    if (has_arrived(net_of(level, member), level.now())) call(level, Callback::reached, member);
  });
}

}  // namespace gentity
