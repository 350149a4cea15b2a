// The frame. Only entities that are awake get a turn; a turn that one does not need changes nothing, so a level that
// visits every entity in every frame runs the same.
#include "game/callbacks.hpp"
#include "game/lookahead.hpp"
#include "game/missile.hpp"
#include "game/mod_host.hpp"
#include "game/movers/push.hpp"
#include "game/physics.hpp"
#include "game/turn.hpp"

namespace gentity {
namespace {

struct Attachment {
  static constexpr std::string_view part_name = "attachment";

  Entity parent;
  std::optional<Vec3> offset;  ///< Without one, the rules place it.

  void declare(Fields& fields) {
    fields.state("parent", parent);
    fields.state("offset", offset);
  }
};

/// Valid while the entity has `mark::moved`.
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

/// With none of these, a turn is only the think.
constexpr std::uint32_t eventful = awaits_event_end | bit(Trait::never_free) | mark::has_motion | mark::attached |
                                   mark::moved | mark::ran_early | mark::scripted | mark::suspended;

bool lives(Entity entity, const Record& record) { return record.generation == entity.generation; }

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

bool sits_out(const Record& record) {
  return (record.traits & bit(Trait::free_after_event)) != 0 ||
         ((record.traits & bit(Trait::never_free)) != 0 && !record.shared.link.linked);
}

/// Players act between frames, and a team's master does everything for it.
bool thinks(const Record& record) {
  return record.motion != Motion::client && (record.motion != Motion::mover || (record.traits & mark::team_slave) == 0);
}

bool is_suspended(const Record& record) { return (record.traits & mark::suspended) != 0; }

bool keeps_moving(const LevelState& state, const Record& record) {
  if ((record.traits & (mark::attached | mark::moved)) != 0) return true;
  if (is_suspended(record)) return false;
  switch (record.motion) {
    case Motion::none: return false;
    case Motion::missile: return !state.rules.figures.missiles_move_last && (record.traits & mark::resting) == 0;
    case Motion::physics: return record.net->displaced || !record.net->pos.is_stationary();
    case Motion::mover: return thinks(record) && !(record.net->pos.is_stationary() && record.net->apos.is_stationary());
    case Motion::client: return true;
  }
  return true;
}

void plan_next_turn(Level& level, Entity self, Record& record) {
  LevelState& state = level.state();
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
  if (record.shared.origin == old_origin || record.motion == Motion::missile) {
    record.traits &= ~mark::moved;
    return;
  }
  const Clock& clock = clock_of(level);
  const auto frame_ms = static_cast<float>(std::max(clock.now - clock.previous, 1ms).count());
  level.add<Displacement>(self) = {old_origin, (record.shared.origin - old_origin) * (1000 / frame_ms)};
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

void move_and_think(Level& level, Entity self, Record& record) {
  const Rules& rules = rules_of(level);
  const auto continue_script = [&] {
    if (lives(self, record) && is_scripted(record)) rules.continue_script(level, self);
  };
  if (is_suspended(record)) return continue_script();

  if (record.motion == Motion::missile && !rules.figures.missiles_move_last) {
    move_missile(level, self);
    continue_script();
  } else if (record.motion == Motion::physics) {
    run_physics(level, self);
    continue_script();
  } else {
    if (record.motion == Motion::mover) move_team(level, self);
    continue_script();
    if (lives(self, record)) think_if_due(level, self, record);
  }
}

void act(Level& level, Entity self, Record& record) {
  LevelState& state = level.state();
  if (state.journal.on()) state.journal.cause = state.journal.pending(self).motion;
  if ((record.traits & mark::attached) != 0) follow_parent(level, self, record);
  if (is_scripted(record)) state.rules.steer(level, self);
  if (!lives(self, record)) return;
  const Vec3 old_origin = record.shared.origin;

  const bool may_have_event = (record.traits & awaits_event_end) != 0 || record.motion == Motion::client;
  if (may_have_event && state.clock.now >= event_end(state, record)) end_event(level, self, record);

  if (lives(self, record) && !sits_out(record) && thinks(record)) move_and_think(level, self, record);
  if (lives(self, record)) note_displacement(level, self, record, old_origin);
}

void guarded(Level& level, Entity self, const auto& step) {
  try {
    step();
  } catch (const DeadEntity&) {
    report_dead_handle(level, self);
  }
}

void take_full_turn(Level& level, Entity self, Record& record) {
  guarded(level, self, [&] { act(level, self, record); });
  if (lives(self, record)) plan_next_turn(level, self, record);
}

/// Runs, eldest first, those ancestors of an attached entity whose slots are still to come.
void run_ancestors(Level& level, Entity child) {
  LevelState& state = level.state();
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
    if (Record* ancestor = state.pool.find(state.ran_early[i])) take_full_turn(level, state.ran_early[i], *ancestor);
  }
}

void take_eventful_turn(Level& level, Entity self, Record& record) {
  if ((record.traits & mark::ran_early) != 0) return plan_next_turn(level, self, record);
  if ((record.traits & mark::attached) != 0) run_ancestors(level, self);
  if (lives(self, record)) take_full_turn(level, self, record);
}

inline void take_turn(Level& level, LevelState& state, std::uint32_t slot) {
  Record& record = state.pool[slot];
  const Entity self{slot, record.generation};
  if (self.generation % 2 == 0) return;
  if ((record.traits & eventful) != 0) return take_eventful_turn(level, self, record);

  const Vec3 old_origin = record.shared.origin;
  guarded(level, self, [&] { think_if_due(level, self, record); });
  if (!lives(self, record)) return;
  if ((record.traits & eventful) != 0 || record.shared.origin != old_origin) {
    note_displacement(level, self, record, old_origin);
    plan_next_turn(level, self, record);
  } else if (record.next_think != 0ms) {
    state.scheduler.wake_by(slot, record, record.next_think, state.clock.now);
  }
}

void run_turns(Level& level) {
  LevelState& state = level.state();
  if (state.setup.sleep) {
    Scheduler& scheduler = state.scheduler;
    const auto next = [&](std::uint32_t from) { return scheduler.next_awake(from); };
    const bool is_large = Lookahead::pays_for(state.pool);
    Lookahead lookahead;
    for (std::uint32_t slot = next(0); slot != SlotSet::none; slot = next(slot + 1)) {
      // A plain think is over too soon to gain from it.
      if (is_large && (state.pool[slot].traits & eventful) != 0) lookahead.step(state.pool, slot, next);
      scheduler.let_sleep(slot);
      if (slot != world_entity.slot) take_turn(level, state, slot);
    }
  } else {
    for (std::uint32_t slot = 0; slot < state.pool.mark(); ++slot) {
      if (slot != world_entity.slot) take_turn(level, state, slot);
    }
  }
  for (const Entity entity : state.ran_early) state.pool[entity.slot].traits &= ~mark::ran_early;
  state.ran_early.clear();
}

void run_missile_pass(Level& level) {
  LevelState& state = level.state();
  const auto next = [&](std::uint32_t from) {
    if (state.setup.sleep) return state.flying.next(from);
    return from < state.pool.mark() ? from : SlotSet::none;
  };
  const bool is_large = Lookahead::pays_for(state.pool);
  Lookahead lookahead;
  for (std::uint32_t slot = next(0); slot != SlotSet::none; slot = next(slot + 1)) {
    if (is_large) lookahead.step(state.pool, slot, next);
    const Entity self = state.pool.at(slot);
    if (!self || state.pool[slot].motion != Motion::missile || sits_out(state.pool[slot])) continue;
    if (state.journal.on()) state.journal.cause = state.journal.pending(self).motion;
    guarded(level, self, [&] { move_missile(level, self); });
  }
}

}  // namespace

bool is_scripted(const Record& record) { return (record.traits & mark::scripted) != 0; }

bool has_turn_parts(const Record& record) {
  return ((record.traits & mark::attached) == 0 || find_part(record, part<Attachment>) != nullptr) &&
         ((record.traits & mark::moved) == 0 || find_part(record, part<Displacement>) != nullptr) &&
         (record.motion != Motion::missile || find_part(record, part<Missile>) != nullptr);
}

void declare_turn_parts(Registry& registry) {
  registry.add(part<Attachment>);
  registry.add(part<Displacement>);
}

void wake(LevelState& state, Entity entity) {
  state.scheduler.wake(entity.slot);
  if ((state.pool[entity.slot].traits & mark::resting) != 0) wake_missile(state, entity);
}

void set_motion(Level& level, Entity entity, Motion motion) {
  LevelState& state = level.state();
  level.net(entity);
  Record& record = state.pool[entity.slot];
  if (record.motion == Motion::missile) forget_missile(state, entity);
  record.motion = motion;
  record.traits = motion == Motion::none ? record.traits & ~mark::has_motion : record.traits | mark::has_motion;
  if (motion == Motion::missile) wake_missile(state, entity);
  state.scheduler.wake(entity.slot);
  update_roles(state, entity);
}

void set_scripted(Level& level, Entity entity) {
  record_of(level, entity).traits |= mark::scripted;
  wake(level.state(), entity);
}

void set_suspended(Level& level, Entity entity, bool suspended) {
  std::uint32_t& traits = record_of(level, entity).traits;
  traits = suspended ? traits | mark::suspended : traits & ~mark::suspended;
  wake(level.state(), entity);
}

void set_leader(Level& level, Entity follower, Entity leader) {
  level.attach(follower, leader);
  level.get<Attachment>(follower).offset.reset();
}

Time Level::next_frame_time() const {
  const Clock& clock = state_->clock;
  const std::span<const Time> first = state_->rules.figures.first_frames;
  return clock.frames < std::ssize(first) ? clock.start + first[clock.frames] : clock.now + clock.frame_length;
}

void Level::frame() {
  LevelState& state = *state_;
  require_between_frames(state, "frame");
  Clock& clock = state.clock;
  if (!clock.paused) {
    const Nested nested(state);
    clock.previous = std::exchange(clock.now, next_frame_time());
    ++clock.frames;
    state.scheduler.advance(clock.previous, clock.now, state.pool);
    run_turns(*this);
    if (state.rules.figures.missiles_move_last) run_missile_pass(*this);
    state.journal.cause = 0;
    ModHost* host = mod_host_of(*this);
    if (host != nullptr) host->frame(*this);
    guarded(*this, {}, [&] { state.rules.end_frame(*this); });
    if (host != nullptr) host->end_step(*this);
  }
  state.outbox.end_frame();
  state.parts.recycle();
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
  if (found.motion == Motion::missile) return get<Missile>(entity).old_origin;
  return (found.traits & mark::moved) != 0 ? get<Displacement>(entity).old_origin : found.shared.origin;
}

Vec3 Level::instant_velocity(Entity entity) const {
  return (record(entity).traits & mark::moved) != 0 ? get<Displacement>(entity).velocity : Vec3{};
}

}  // namespace gentity
