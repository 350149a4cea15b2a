// The frame. Only entities that are awake get a turn; a turn that one does not need changes nothing, so a level that
// visits every entity in every frame runs the same.
#include <utility>

#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "engine/level/host_link.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/missile.hpp"
#include "engine/level/mod_host.hpp"
#include "engine/level/movers/missile_push.hpp"
#include "engine/level/movers/mover.hpp"
#include "engine/level/movers/push.hpp"
#include "engine/level/physics.hpp"
#include "engine/level/prefetcher.hpp"
#include "engine/level/spawn.hpp"
#include "engine/level/think.hpp"
#include "engine/level/turn.hpp"
#include "gentity/hooks.hpp"

namespace gentity {
namespace {

struct Attachment {
  static constexpr std::string_view part_name = "attachment";

  Entity parent;
  std::optional<Vec3> offset;  ///< Without an offset, `Rules::steer` places the entity.

  void declare(Fields& fields) {
    fields.state("parent", parent);
    fields.state("offset", offset);
  }
};

/// How an entity moved in its latest turn. It is valid while the entity has `mark::moved`.
struct Displacement {
  static constexpr std::string_view part_name = "displacement";

  Vec3 old_origin;
  Vec3 velocity;

  void declare(Fields& fields) {
    fields.state("old_origin", old_origin);
    fields.state("velocity", velocity);
  }
};

constexpr std::uint32_t awaits_event_end =
    mark::has_event | bit(Trait::free_after_event) | bit(Trait::unlink_after_event);

/// An entity with none of these bits only thinks in its turn.
constexpr std::uint32_t needs_full_turn = awaits_event_end | bit(Trait::never_free) | mark::has_motion |
                                          mark::attached | mark::moved | mark::ran_early | mark::scripted |
                                          mark::suspended;

bool is_alive(Entity entity, const Record& record) { return record.generation == entity.generation; }

Time event_end(const LevelState& state, const Record& record) {
  return (record.net != nullptr ? record.net->event_time : state.clock.start) + event_lifetime + 1ms;
}

void end_event(Level& level, Entity self, Record& record) {
  record.traits &= ~mark::has_event;
  if (record.net != nullptr && record.net->event.packed() != 0) {
    record.net->event.event = Event::none;
    record.net->event.counter = 0;
    if (PlayerState* player = level.player_state(self))
      player->external_event = {.parameter = player->external_event.parameter};
  }
  if ((record.traits & bit(Trait::free_after_event)) != 0) {
    level.free(self);
  } else if ((record.traits & bit(Trait::unlink_after_event)) != 0) {
    record.traits &= ~bit(Trait::unlink_after_event);
    level.unlink(self);
  }
}

bool skips_turns(const Record& record) {
  return (record.traits & bit(Trait::free_after_event)) != 0 ||
         ((record.traits & bit(Trait::never_free)) != 0 && !record.shared.link.linked);
}

/// False for players, who act between frames, and for the slaves of a team of movers, whose master acts for them.
bool thinks(const Record& record) {
  return record.motion != MotionKind::client &&
         (record.motion != MotionKind::mover || (record.traits & mark::team_slave) == 0);
}

bool is_suspended(const Record& record) { return (record.traits & mark::suspended) != 0; }

bool keeps_moving(const LevelState& state, const Record& record) {
  if ((record.traits & (mark::attached | mark::moved)) != 0) return true;
  if (is_suspended(record)) return false;
  switch (record.motion) {
    case MotionKind::none: return false;
    case MotionKind::missile: return !state.rules.constants.missiles_move_last && (record.traits & mark::resting) == 0;
    case MotionKind::physics: return record.net->displaced || !record.net->pos.is_stationary();
    case MotionKind::mover:
      return thinks(record) && !(record.net->pos.is_stationary() && record.net->apos.is_stationary());
    case MotionKind::client: return true;
  }
  return true;
}

void plan_next_turn(Level& level, Entity self, Record& record) {
  LevelState& state = level_state(level);
  if (keeps_moving(state, record)) return state.scheduler.wake(self.slot);
  state.scheduler.let_sleep(self.slot);
  if (is_scripted(record) && thinks(record)) {
    if (const std::optional<Time> deadline = state.rules.script_deadline(level, self)) {
      state.scheduler.wake_by(self.slot, record, *deadline, state.clock.now);
    }
  }
  if (record.next_think != 0ms && thinks(record) && !is_suspended(record)) {
    state.scheduler.wake_by(self.slot, record, record.next_think, state.clock.now);
  }
  if ((record.traits & awaits_event_end) != 0) {
    state.scheduler.wake_by(self.slot, record, event_end(state, record), state.clock.now);
  }
}

void note_displacement(Level& level, Entity self, Record& record, Vec3 old_origin) {
  if (record.shared.origin == old_origin || record.motion == MotionKind::missile) {
    record.traits &= ~mark::moved;
    return;
  }
  const LevelClock& clock = level_state(level).clock;
  const auto frame_ms = static_cast<float>(std::max(clock.now - clock.previous, 1ms).count());
  auto* kept = static_cast<Displacement*>(find_part(record, part<Displacement>));
  if (kept == nullptr) kept = &level.add<Displacement>(self);
  *kept = {old_origin, (record.shared.origin - old_origin) * (1000 / frame_ms)};
  record.traits |= mark::moved;
}

void follow_parent(Level& level, Entity self, Record& record) {
  const Attachment& attachment = level.get<Attachment>(self);
  if (!level.alive(attachment.parent)) {
    record.traits &= ~mark::attached;
    return;
  }
  if (!attachment.offset) return;
  const SharedState& parent = level.shared(attachment.parent);
  const Axes axes = axes_of(parent.angles);
  const Vec3 offset = *attachment.offset;
  level.set_origin(self, parent.origin + axes.forward * offset.x - axes.right * offset.y + axes.up * offset.z);
  record.shared.angles = parent.angles;
  if (record.net != nullptr) record.net->apos = {.base = parent.angles};
  if (record.shared.link.linked) level.link(self);
}

void move_and_think(Level& level, Entity self, Record& record, SolidMoves& moves) {
  const Rules& rules = level_state(level).rules;
  if (is_suspended(record)) {
    if (is_scripted(record)) rules.continue_script(level, self);
  } else if (record.motion == MotionKind::missile && !rules.constants.missiles_move_last) {
    move_missile(level, self, moves);
  } else if (record.motion == MotionKind::physics) {
    run_physics(level, self);
  } else {
    if (record.motion == MotionKind::mover) move_team(level, self, moves);
    if (is_alive(self, record)) run_script_and_think(level, self, record);
  }
}

/// Whether this is a brush entity that a parent or a script moves. One with no trajectory has jumped, and crossed
/// nothing.
bool slides_without_pushing(const Record& record) {
  if (record.shared.brush_model == 0 || record.motion != MotionKind::none) return false;
  if ((record.traits & mark::attached) != 0) return true;
  return record.net != nullptr && !(record.net->pos.is_stationary() && record.net->apos.is_stationary());
}

void run_turn_steps(Level& level, Entity self, Record& record, SolidMoves& moves) {
  LevelState& state = level_state(level);
  if (state.event_logger.on()) state.event_logger.cause = state.event_logger.pending(self).motion;
  const SolidPose pose = pose_of(record.shared);
  if ((record.traits & mark::attached) != 0) follow_parent(level, self, record);
  if ((record.traits & (mark::scripted | mark::unsteered)) == mark::scripted) state.rules.steer(level, self);
  if (!is_alive(self, record)) return;
  const Vec3 old_origin = record.shared.origin;

  const bool may_have_event = (record.traits & awaits_event_end) != 0 || record.motion == MotionKind::client;
  if (may_have_event && state.clock.now >= event_end(state, record)) end_event(level, self, record);

  if (is_alive(self, record) && !skips_turns(record) && thinks(record)) move_and_think(level, self, record, moves);
  if (!is_alive(self, record)) return;
  note_displacement(level, self, record, old_origin);
  if (slides_without_pushing(record)) moves.add(level, self, pose);
}

void guarded(Level& level, Entity self, const auto& step) {
  try {
    step();
  } catch (const CallError& error) {
    report_call_error(level, self, error);
  }
  if (!level_state(level).late_spawns.empty()) run_late_spawns(level);
}

void take_full_turn(Level& level, Entity self, Record& record, SolidMoves& moves) {
  guarded(level, self, [&] { run_turn_steps(level, self, record, moves); });
  if (is_alive(self, record)) plan_next_turn(level, self, record);
}

/// Gives an early turn, root first, to those ancestors of an attached entity whose slots are still to come.
void run_ancestors(Level& level, Entity child, SolidMoves& moves) {
  LevelState& state = level_state(level);
  const std::size_t first = state.ran_early.size();
  for (Entity at = child; (state.pool[at.slot].traits & mark::attached) != 0;) {
    at = level.get<Attachment>(at).parent;
    Record* parent = state.pool.find(at);
    if (parent == nullptr || at.slot <= child.slot || at == world_entity || (parent->traits & mark::ran_early) != 0)
      break;
    parent->traits |= mark::ran_early;
    state.ran_early.push_back(at);
  }
  for (std::size_t i = state.ran_early.size(); i-- > first;) {
    if (Record* ancestor = state.pool.find(state.ran_early[i]))
      take_full_turn(level, state.ran_early[i], *ancestor, moves);
  }
}

void take_turn_after_parents(Level& level, Entity self, Record& record, SolidMoves& moves) {
  if ((record.traits & mark::ran_early) != 0) return plan_next_turn(level, self, record);
  if ((record.traits & mark::attached) != 0) run_ancestors(level, self, moves);
  if (is_alive(self, record)) take_full_turn(level, self, record, moves);
}

inline void take_turn(Level& level, LevelState& state, std::uint32_t slot, SolidMoves& moves) {
  Record& record = state.pool[slot];
  const Entity self{slot, record.generation};
  if (self.generation % 2 == 0) return;
  if ((record.traits & needs_full_turn) != 0) return take_turn_after_parents(level, self, record, moves);

  const Vec3 old_origin = record.shared.origin;
  guarded(level, self, [&] { think_if_due(level, self, record); });
  if (!is_alive(self, record)) return;
  if ((record.traits & needs_full_turn) != 0 || record.shared.origin != old_origin) {
    note_displacement(level, self, record, old_origin);
    plan_next_turn(level, self, record);
  } else if (record.next_think != 0ms) {
    state.scheduler.wake_by(slot, record, record.next_think, state.clock.now);
  }
}

void run_turns(Level& level, SolidMoves& moves) {
  LevelState& state = level_state(level);
  if (state.setup.sleep) {
    Scheduler& scheduler = state.scheduler;
    const auto next = [&](std::uint32_t from) { return scheduler.next_awake(from); };
    const bool is_large = EntityPrefetcher::pays_for(state.pool);
    EntityPrefetcher prefetcher;
    for (std::uint32_t slot = next(0); slot != SlotSet::none; slot = next(slot + 1)) {
      // A plain think is over too soon to gain from prefetching.
      if (is_large && (state.pool[slot].traits & needs_full_turn) != 0) prefetcher.step(state.pool, slot, next);
      scheduler.let_sleep(slot);
      if (slot != world_entity.slot) take_turn(level, state, slot, moves);
    }
  } else {
    for (std::uint32_t slot = 0; slot < state.pool.high_water_mark(); ++slot) {
      if (slot != world_entity.slot) take_turn(level, state, slot, moves);
    }
  }
  for (const Entity entity : state.ran_early) state.pool[entity.slot].traits &= ~mark::ran_early;
  state.ran_early.clear();
}

void run_missile_pass(Level& level, const SolidMoves& moves) {
  LevelState& state = level_state(level);
  const auto next = [&](std::uint32_t from) {
    if (state.setup.sleep) return state.flying.next(from);
    return from < state.pool.high_water_mark() ? from : SlotSet::none;
  };
  const bool is_large = EntityPrefetcher::pays_for(state.pool);
  EntityPrefetcher prefetcher;
  for (std::uint32_t slot = next(0); slot != SlotSet::none; slot = next(slot + 1)) {
    if (is_large) prefetcher.step(state.pool, slot, next);
    const Entity self = state.pool.at(slot);
    if (!self || state.pool[slot].motion != MotionKind::missile || skips_turns(state.pool[slot])) continue;
    if (state.event_logger.on()) state.event_logger.cause = state.event_logger.pending(self).motion;
    guarded(level, self, [&] { move_missile(level, self, moves); });
  }
}

}  // namespace

bool is_scripted(const Record& record) { return (record.traits & mark::scripted) != 0; }

void run_script_and_think(Level& level, Entity self, Record& record) {
  if (is_scripted(record)) level_state(level).rules.continue_script(level, self);
  if (is_alive(self, record)) think_if_due(level, self, record);
}

bool has_turn_parts(const Record& record) {
  return ((record.traits & mark::attached) == 0 || find_part(record, part<Attachment>) != nullptr) &&
         ((record.traits & mark::moved) == 0 || find_part(record, part<Displacement>) != nullptr) &&
         (record.motion != MotionKind::missile || find_part(record, part<Missile>) != nullptr);
}

void declare_turn_parts(Registry& registry) {
  registry.add(part<Attachment>);
  registry.add(part<Displacement>);
  registry.add(part<StuckMissiles>);
  registry.add(part<KeptUnlinked>);
}

void wake(LevelState& state, Entity entity) {
  state.scheduler.wake(entity.slot);
  if ((state.pool[entity.slot].traits & mark::resting) != 0) wake_missile(state, entity);
}

void set_motion(Level& level, Entity entity, MotionKind motion) {
  LevelState& state = level_state(level);
  level.net(entity);
  Record& record = state.pool[entity.slot];
  if (record.motion == MotionKind::missile) forget_missile(state, entity);
  record.motion = motion;
  record.traits = motion == MotionKind::none ? record.traits & ~mark::has_motion : record.traits | mark::has_motion;
  if (motion == MotionKind::missile) wake_missile(state, entity);
  state.scheduler.wake(entity.slot);
  update_roles(state, entity);
}

void set_scripted(Level& level, Entity entity) {
  record_of(level, entity).traits |= mark::scripted;
  wake(level_state(level), entity);
}

void set_suspended(Level& level, Entity entity, bool suspended) {
  std::uint32_t& traits = record_of(level, entity).traits;
  traits = suspended ? traits | mark::suspended : traits & ~mark::suspended;
  wake(level_state(level), entity);
}

void wake(Level& level, Entity entity) { wake(level_state(level), entity); }

void update_roles(Level& level, Entity entity) { update_roles(level_state(level), entity); }

void set_leader(Level& level, Entity follower, Entity leader) {
  level.attach(follower, leader);
  level.get<Attachment>(follower).offset.reset();
}

Time Level::next_frame_time() const {
  const LevelClock& clock = state_->clock;
  const std::span<const Time> first = state_->rules.constants.first_frames;
  return clock.frames < std::ssize(first) ? clock.start + first[clock.frames] : clock.now + clock.frame_length;
}

void Level::frame() {
  LevelState& state = *state_;
  require_between_frames(state, "frame");
  LevelClock& clock = state.clock;
  if (!clock.paused) {
    const CallScope nested(*this);
    clock.previous = std::exchange(clock.now, next_frame_time());
    ++clock.frames;
    state.scheduler.advance(clock.previous, clock.now, state.pool);
    const auto adopt_writes = [&](Entity player, Client& client) { adopt_program_writes(*this, player, client); };
    for_each_player(*this, adopt_writes);
    SolidMoves moves(has_missiles(*this));
    run_turns(*this, moves);
    if (state.rules.constants.missiles_move_last) run_missile_pass(*this, moves);
    guarded(*this, {}, [&] { push_remaining_missiles(*this, moves); });
    state.event_logger.cause = 0;
    raise(*this, hook::Frame{});
    for_each_player(*this, adopt_writes);
    guarded(*this, {}, [&] { state.rules.end_frame(*this); });
    if (ModHost* host = mod_host_of(*this)) host->end_step(*this);
  }
  state.host_link->end_step(state.input_log);
  state.outbox.end_frame();
  state.parts.recycle();
  state.names.recycle(state.pool);
}

void Level::run(Time span) {
  for (const Time start = now(); !paused() && next_frame_time() - start <= span;) frame();
}

void Level::attach(Entity child, Entity parent, Vec3 offset) {
  Record& attached = record(child);
  add<Attachment>(child) = {parent, offset};
  attached.traits = parent ? attached.traits | mark::attached : attached.traits & ~mark::attached;
  wake(*state_, child);
}

Vec3 Level::old_origin(Entity entity) const {
  const Record& found = record(entity);
  if (found.motion == MotionKind::missile) return get<Missile>(entity).old_origin;
  return (found.traits & mark::moved) != 0 ? get<Displacement>(entity).old_origin : found.shared.origin;
}

Vec3 Level::instant_velocity(Entity entity) const {
  return (record(entity).traits & mark::moved) != 0 ? get<Displacement>(entity).velocity : Vec3{};
}

}  // namespace gentity
