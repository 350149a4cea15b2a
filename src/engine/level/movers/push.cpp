#include "engine/level/movers/push.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/missile.hpp"
#include "engine/level/movers/mover.hpp"
#include "engine/level/movers/solid_moves.hpp"
#include "engine/level/physics.hpp"
#include "engine/level/teams.hpp"
#include "engine/level/turn.hpp"
#include "gentity/walker.hpp"

namespace gentity {
namespace {

constexpr int crushing_damage = 99999;
/// A push is passed on through at most this many players.
constexpr int deepest_push = 2;
/// One player shoves at most this many others aside, each this far clear.
constexpr int most_shoves = 4;
constexpr float shove_gap = 0.25F;
/// How far outside their box a W:ET player can be in the way, with prone legs.
constexpr float legs_reach = 32;
/// The spots that a stuck entity tries, in this order.
constexpr std::array<float, 5> vertical_offsets{0, -4, 4, -8, 8};
constexpr std::array<float, 4> horizontal_offsets{-4, 4, -8, 8};

/// Unlike `overlap`, touching does not count.
bool intrudes(const Bounds& a, const Bounds& b) {
  return a.mins.x < b.maxs.x && a.maxs.x > b.mins.x && a.mins.y < b.maxs.y && a.maxs.y > b.mins.y &&
         a.mins.z < b.maxs.z && a.maxs.z > b.mins.z;
}

/// The shortest horizontal move that takes `box` clear of `obstacle`.
Vec3 way_out(const Bounds& box, const Bounds& obstacle) {
  const Vec3 forward = obstacle.maxs - box.mins;
  const Vec3 back = obstacle.mins - box.maxs;
  const std::array<Vec3, 4> ways{{{forward.x + shove_gap, 0, 0},
                                  {back.x - shove_gap, 0, 0},
                                  {0, forward.y + shove_gap, 0},
                                  {0, back.y - shove_gap, 0}}};
  return std::ranges::min(ways, {}, [](Vec3 way) { return dot(way, way); });
}

struct PusherMove {
  Entity pusher;
  SolidPose from;
  Vec3 move;
  Vec3 turn;
};

/// The move that brings a mover to where its trajectories have it now.
inline PusherMove move_due(Entity pusher, const Record& record, Time now) {
  const NetState& net = *record.net;
  const SharedState& shared = record.shared;
  return {pusher, pose_of(shared), (net.pos.is_stationary() ? net.pos.base : net.pos.position(now)) - shared.origin,
          (net.apos.is_stationary() ? net.apos.base : net.apos.angles(now)) - shared.angles};
}

struct PushRegion {
  Bounds reach;  ///< Where to look for what may have to be pushed.
  Bounds destination;
};

/// Call it before the move is made.
inline PushRegion region_of(const PusherMove& step, const SharedState& shared, const GameConstants& constants) {
  const bool turned = shared.angles != Vec3{} || step.turn != Vec3{};
  const Bounds from = turned ? grown({shared.origin, shared.origin}, turning_radius(shared.box)) : shared.link.bounds;
  const Bounds to = from + step.move;
  if (constants.pushes_are_passed_on) return {grown(merged(from, to), legs_reach), grown(to, legs_reach)};
  return {turned ? from : merged(from, to), to};
}

inline void make_move(Level& level, const PusherMove& step, SharedState& shared) {
  shared.origin += step.move;
  shared.angles += step.turn;
  level.link(step.pusher);
}

/// One frame's pushing by one team, which can be undone as a whole.
class TeamPush {
 public:
  explicit TeamPush(Level& level) : level_(level), rules_(rules_of(level)) {}

  /// Moves one member to where it should be now. Returns what blocked it, if anything did.
  Entity advance(Entity pusher) {
    Record& record = record_of(level_, pusher);
    const PusherMove step = move_due(pusher, record, level_.now());
    const auto [reach, to] = region_of(step, record.shared, rules_.constants);
    std::vector<Entity> candidates = level_.entities_in(reach, 0, role::pushable);

    make_move(level_, step, record.shared);
    if (candidates.empty()) return {};
    if (rules_.constants.pushes_are_passed_on) return push_together(std::move(candidates), step, to);

    for (const Entity candidate : candidates) {
      if (!level_.alive(candidate) || !level_.alive(pusher) || !in_the_way(candidate, pusher, to)) continue;
      if (blocks(candidate, step)) return candidate;
    }
    return {};
  }

  /// As in the original, this leaves `SharedState::origin` displaced until the entity next moves.
  void undo() {
    for (const PushedEntity& pushed : std::views::reverse(pushed_)) {
      if (!level_.alive(pushed.entity)) continue;
      if (is_missile(pushed.entity)) {
        shift_missile(level_, pushed.entity, pushed.origin);
        continue;
      }
      put(pushed.entity, pushed.origin);
      if (PlayerState* player = level_.player_state(pushed.entity)) player->delta_angles[1] = pushed.delta_yaw;
      level_.link(pushed.entity);
    }
  }

 private:
  /// How a push has been passed on to an entity.
  struct PushChain {
    Entity behind;  ///< The player who passed it on.
    int depth = 0;
  };
  struct PushedEntity {
    Entity entity;
    Vec3 origin;
    int delta_yaw = 0;
  };

  /// Pushes as W:ET does. All that is in the way is chosen first and unlinked, so that a crowd does not block itself.
  Entity push_together(std::vector<Entity> chosen, const PusherMove& step, const Bounds& destination) {
    std::erase_if(chosen, [&](Entity entity) { return !in_the_way(entity, step.pusher, destination); });
    for (const Entity entity : chosen) {
      if (!is_missile(entity)) level_.unlink(entity);
    }
    Entity obstacle;
    for (const Entity entity : chosen) {
      if (!obstacle && level_.alive(entity) && level_.alive(step.pusher) && blocks(entity, step)) obstacle = entity;
      if (level_.alive(entity) && !level_.shared(entity).link.linked && has_body(entity)) level_.link(entity);
    }
    return obstacle;
  }

  /// Pushes an entity. Returns true if that fails and stops the mover.
  bool blocks(Entity entity, const PusherMove& step) {
    if (is_missile(entity)) {
      carry_missile(entity, step);
      return false;
    }
    if (try_to_push(entity, step, {})) return false;
    const NetState& net = net_of(level_, step.pusher);
    if (net.pos.type != TrajectoryType::sine && net.apos.type != TrajectoryType::sine) return true;
    // A bobbing or swinging mover never stops, and crushes what blocks it.
    level_.damage(
        entity, {.amount = crushing_damage, .attacker = step.pusher, .inflictor = step.pusher, .means = Means::crush});
    return false;
  }

  [[nodiscard]] bool is_missile(Entity entity) const { return record_of(level_, entity).motion == MotionKind::missile; }

  /// False for a gibbed player.
  [[nodiscard]] bool has_body(Entity entity) const {
    return level_.player_state(entity) == nullptr || net_of(level_, entity).type == EntityType::player;
  }

  [[nodiscard]] bool rides(Entity entity, Entity pusher) const { return net_of(level_, entity).ground == pusher; }

  [[nodiscard]] bool in_the_way(Entity entity, Entity pusher, const Bounds& destination) const {
    if (!has_body(entity) || !rules_.can_be_pushed(level_, entity)) return false;
    if (rides(entity, pusher)) return true;
    if (is_missile(entity) || !intrudes(level_.shared(entity).link.bounds, destination)) return false;
    const Trace test = test_position(entity);
    if (!test.start_solid || level_.find<PushNeedsContact>(world_entity) == nullptr) return test.start_solid;
    // A test names one obstacle, which for an entity in a crowd may be another player.
    return test.entity == pusher ||
           level_state(level_).space.trace_against(sweep_of(entity), level_.shared(pusher)).start_solid;
  }

  [[nodiscard]] Vec3 position(Entity entity) const {
    const PlayerState* player = level_.player_state(entity);
    return player != nullptr ? player->origin : net_of(level_, entity).pos.base;
  }

  void put(Entity entity, Vec3 origin) {
    level_.net(entity).pos.base = origin;
    if (PlayerState* player = level_.player_state(entity)) player->origin = origin;
    if (level_.find<Walker>(entity) != nullptr) level_.shared(entity).origin = origin;
  }

  [[nodiscard]] Sweep sweep_of(Entity entity) const {
    const auto* physics = level_.find<PhysicsObject>(entity);
    const Contents own_mask = level_.player_state(entity) != nullptr ? mask::player_solid
                              : physics != nullptr                   ? physics->clip_mask
                                                                     : 0;
    const Vec3 at = position(entity);
    const SharedState& shared = level_.shared(entity);
    return {at, at, shared.box, own_mask != 0 ? own_mask : mask::solid, (shared.server_flags & capsule_flag) != 0};
  }

  /// Tests whether the entity fits where it is, against those of the contents `obstacles` that stop it.
  [[nodiscard]] Trace test_position(Entity entity, Contents obstacles = mask::all) const {
    Sweep box = sweep_of(entity);
    box.mask &= obstacles;
    return rules_.test_position(level_, entity, box);
  }

  [[nodiscard]] bool stuck(Entity entity) const { return test_position(entity).start_solid; }

  void lose_ground(Entity entity) {
    NetState& net = level_.net(entity);
    net.ground = {};
    net.displaced = true;
  }

  /// A missile never blocks a mover. One that cannot ride on is left to `push_missile`.
  void carry_missile(Entity missile, const PusherMove& step) {
    const SharedState& shared = level_.shared(missile);
    const Vec3 to = SolidMove{step.pusher, step.from, level_.shared(step.pusher)}.carried(shared.origin, shared.box);
    const Trace way = level_state(level_).space.trace({shared.origin, to, shared.box, mask::solid}, {step.pusher});
    if (way.fraction == 1 && !level_.trace({to, to, shared.box, mask::solid}).start_solid) {
      pushed_.push_back({missile, shared.origin});
      return shift_missile(level_, missile, to);
    }
    lose_ground(missile);
    update_roles(level_state(level_), missile);
  }

  /// The player that an entity is stuck in, if the push may be passed on to them.
  [[nodiscard]] Entity next_in_chain(Entity entity, const PushChain& chain) const {
    if (chain.depth >= deepest_push) return {};
    const Entity other = test_position(entity, contents::body).entity;
    const bool may =
        other != chain.behind && level_.player_state(other) != nullptr && rules_.can_be_pushed(level_, other);
    return may ? other : Entity{};
  }

  /// Pushes `other` on. Meanwhile `entity` is linked at its new position, so that `other` is not given a spot inside
  /// it.
  bool pass_push_on(Entity entity, Entity other, const PusherMove& step, const PushChain& chain) {
    SharedState& shared = level_.shared(entity);
    const bool was_linked = shared.link.linked;
    const Vec3 linked_at = std::exchange(shared.origin, position(entity));
    level_.link(entity);
    const bool gave_way = try_to_push(other, step, {entity, chain.depth + 1});
    shared.origin = linked_at;
    if (was_linked) {
      level_.link(entity);
    } else {
      level_.unlink(entity);
    }
    return gave_way;
  }

  /// Puts the entity at the first spot near `middle` that is free of these contents, if there is one.
  bool try_nearby_spots(Entity entity, Vec3 middle, Contents obstacles) {
    const float half_width = level_.shared(entity).box.maxs.x;
    const auto is_near = [&](float offset) { return std::fabs(offset) < half_width / 2; };
    for (const float z : vertical_offsets) {
      for (const float x : horizontal_offsets) {
        for (const float y : horizontal_offsets) {
          if (!is_near(x) || !is_near(y) || !is_near(z)) continue;
          put(entity, middle + Vec3{x, y, z});
          if (!test_position(entity, obstacles).start_solid) return true;
        }
      }
    }
    return false;
  }

  /// Pushes the players that an entity is stuck in out of its box, each by the shortest way.
  bool shove_players_aside(Entity entity, Entity pusher, const PushChain& chain) {
    for (int shoves = 0; shoves < most_shoves; ++shoves) {
      const Entity other = next_in_chain(entity, chain);
      if (!other) break;
      const Vec3 way =
          way_out(level_.shared(other).box + position(other), level_.shared(entity).box + position(entity));
      if (!pass_push_on(entity, other, {.pusher = pusher, .move = way}, chain)) break;
    }
    return !stuck(entity);
  }

  /// Frees an entity that a push has left stuck, if that can be done.
  bool make_room(Entity entity, const PusherMove& step, const PushChain& chain) {
    const Vec3 middle = position(entity);
    const Entity other = next_in_chain(entity, chain);
    if (other && pass_push_on(entity, other, step, chain) && !stuck(entity)) return true;
    if (try_nearby_spots(entity, middle, mask::all)) return true;

    // The original gives up here. But a turning vehicle moves two players by different amounts, and would then crush
    // one against the other on open ground.
    put(entity, middle);
    const bool only_players_block =
        !test_position(entity, ~contents::body).start_solid || try_nearby_spots(entity, middle, ~contents::body);
    return only_players_block && shove_players_aside(entity, step.pusher, chain);
  }

  bool try_to_push(Entity entity, const PusherMove& step, const PushChain& chain) {
    const bool rider = rides(entity, step.pusher);
    if (!rider && (net_of(level_, step.pusher).flags & entity_flag::mover_stop) != 0) return false;

    PlayerState* player = level_.player_state(entity);
    const Vec3 before = position(entity);
    pushed_.push_back({entity, before, player != nullptr ? player->delta_angles[1] : 0});
    const std::size_t noted = pushed_.size();

    const Vec3 arm = before - level_.shared(step.pusher).origin;
    const Axes axes = axes_of(step.turn);
    const Vec3 swing = axes.forward * arm.x - axes.right * arm.y + axes.up * arm.z - arm;
    NetState& net = level_.net(entity);
    net.pos.base = net.pos.base + step.move + swing;
    if (player != nullptr) {
      player->origin = before + step.move + swing;
      if (rules_.turns_with_mover(level_, entity)) player->delta_angles[1] += angle_to_short(step.turn.y);
    }
    if (!rider) lose_ground(entity);

    if (!stuck(entity) || (rules_.constants.pushes_are_passed_on && make_room(entity, step, chain))) {
      level_.shared(entity).origin = position(entity);
      if (Client* client = client_of(level_, entity)) place_body(level_, entity, *client, position(entity));
      level_.link(entity);
      return true;
    }
    // The pusher may have moved out from under it, as a trapdoor does.
    put(entity, before);
    if (stuck(entity)) return false;
    lose_ground(entity);
    pushed_.erase(pushed_.begin() + static_cast<std::ptrdiff_t>(noted) - 1);
    return true;
  }

  Level& level_;
  const Rules& rules_;
  std::vector<PushedEntity> pushed_;
};

/// Delays a member by this frame, so that it stands where it stood.
void hold_back(Level& level, Entity member) {
  const LevelClock& clock = clock_of(level);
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

/// Teams are formed before the first frame, so the answer is kept.
bool leads_team(const Level& level, Entity mover, Record& record) {
  if ((record.traits & mark::leads_no_team) != 0) return false;
  const auto* team = level.find<TeamMember>(mover);
  if (team != nullptr && !team->members.empty()) return true;
  record.traits |= mark::leads_no_team;
  return false;
}

/// Moves a mover that has no team and nothing to push, as most have. Returns false, having done nothing, for any other.
bool move_alone(Level& level, Entity mover, Record& record, SolidMoves& moves) {
  if (leads_team(level, mover, record)) return false;
  const LevelState& state = level_state(level);
  const PusherMove step = move_due(mover, record, state.clock.now);
  const Bounds reach = region_of(step, record.shared, state.rules.constants).reach;
  if (state.space.any(reach, {.roles = role::pushable})) return false;

  make_move(level, step, record.shared);
  moves.add(level, mover, step.from);
  if (has_arrived(*record.net, state.clock.now)) call(level, Callback::reached, mover);
  return true;
}

[[gnu::noinline]] void move_and_push(Level& level, Entity master, SolidMoves& moves) {
  const auto for_each_mover = [&](const auto& visit) {
    for_each_member(level, master, [&](Entity member) {
      if (record_of(level, member).motion == MotionKind::mover) visit(member);
    });
  };

  TeamPush push(level);
  Entity obstacle;
  const std::size_t earlier_moves = moves.size();
  for_each_mover([&](Entity member) {
    if (obstacle) return;
    const SolidPose from = pose_of(level.shared(member));
    obstacle = push.advance(member);
    moves.add(level, member, from);
  });
  if (!level.alive(master)) return;
  if (obstacle) {
    push.undo();
    moves.keep_first(earlier_moves);
    for_each_mover([&](Entity member) { hold_back(level, member); });
  }
  for_each_mover([&](Entity member) {
    if (member != master && level.find<KeptUnlinked>(member) != nullptr) level.unlink(member);
  });
  if (obstacle) return call(level, Callback::blocked, master, obstacle);
  for_each_mover([&](Entity member) {
    if (has_arrived(net_of(level, member), level.now())) call(level, Callback::reached, member);
  });
}

}  // namespace

void move_team(Level& level, Entity master, SolidMoves& moves) {
  Record& record = record_of(level, master);
  if (record.net->pos.is_stationary() && record.net->apos.is_stationary()) return;
  // A level without sleep takes no short cut, so that tests can compare the two.
  if (!level_state(level).setup.sleep || !move_alone(level, master, record, moves)) move_and_push(level, master, moves);
}

}  // namespace gentity
