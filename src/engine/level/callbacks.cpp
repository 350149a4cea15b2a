#include "engine/level/callbacks.hpp"

#include <fmt/core.h>

#include "engine/level/level_access.hpp"
#include "engine/level/mod_host.hpp"
#include "engine/level/spawn.hpp"
#include "engine/level/think.hpp"
#include "engine/level/turn.hpp"

namespace gentity {
namespace {

constexpr int deepest_nesting = 1000;

/// `describe` gives the log's text, and is asked only if there is a log.
template <class Function, class... Arguments>
void dispatch(Level& level, const CallbackArgs& args, const auto& describe, const Arguments&... arguments) {
  const Callback which = args.which;
  const Entity self = args.self;
  LevelState& state = level_state(level);
  Record* record = state.pool.find(self);
  if (record == nullptr) return;
  const auto callback = state.definitions.callback_at<Function>(callback_id(*record, which));
  if (callback == nullptr || too_deep(level, self)) return;
  const CallScope nested(level);
  if (state.event_logger.on()) level.log(to_string(which), self, describe());
  ModHost* host = mod_host_of(level);
  host != nullptr ? host->call(level, args) : callback(level, self, arguments...);
  // A call from outside any frame or input has nothing after it that would run the late spawns.
  if (state.depth == 1) run_late_spawns(level);
}

[[gnu::cold]] void refuse_unregistered(Level& level, Entity entity, Callback which) {
  refuse_call(
      level, entity, "unregistered-callback",
      fmt::format("the new {} callback has no name to be saved by; declare it with Registry::add(name, callback)",
                  to_string(which)));
}

/// Returns false if the callback is refused.
template <class Function>
bool set_callback(Level& level, Entity entity, Record& record, Callback which, Function callback) {
  const std::uint16_t id = level_state(level).definitions.callback_id(callback);
  if (id == 0 && callback != nullptr) {
    refuse_unregistered(level, entity, which);
    return false;
  }
  callback_id(record, which) = id;
  return true;
}

}  // namespace

CallScope::CallScope(Level& level)
    : depth_(level_state(level).depth), cause_(level_state(level).event_logger.cause), outer_cause_(cause_) {
  ++depth_;
}

void think_if_due(Level& level, Entity self) { think_if_due(level, self, record_of(level, self)); }

bool too_deep(Level& level, Entity entity) {
  if (level_state(level).depth < deepest_nesting) return false;
  level.warn(entity, "callbacks-too-deep", fmt::format("callbacks nest {} deep; the rest is skipped", deepest_nesting));
  return true;
}

void require_between_frames(const LevelState& state, std::string_view what) {
  if (state.depth > 0) throw std::logic_error(fmt::format("Level::{} cannot be called from a callback", what));
}

void report_call_error(Level& level, Entity culprit, const CallError& error) {
  if (dynamic_cast<const DeadEntity*>(&error) == nullptr) return level.warn(culprit, "refused-call", error.what());
  level.warn(culprit, "dead-entity", "a callback used an entity or part that does not exist, and was cut short");
}

void refuse_call(Level& level, Entity entity, std::string_view rule, std::string_view message) {
  if (level_state(level).depth == 0)
    throw std::logic_error(fmt::format("{}: {}", entity_label(level, entity), message));
  level.warn(entity, rule, message);
}

std::string entity_label(const Level& level, Entity entity) {
  if (entity == world_entity) return "the world";
  return level.alive(entity) ? fmt::format("{} {}", level.classname(entity), entity.slot) : "nobody";
}

void call(Level& level, Callback which, Entity self) {
  dispatch<Think>(level, {which, self}, [] { return std::string_view(); });
}

void call(Level& level, Callback which, Entity self, Entity other) {
  dispatch<Touch>(level, {which, self, other}, [&] { return "by " + entity_label(level, other); }, other);
}

void call(Level& level, Callback which, Entity self, const Hit& hit) {
  const auto describe = [&] {
    return fmt::format("{} damage ({}) from {}, {} health left", hit.amount, to_string(hit.means),
                       entity_label(level, hit.attacker), level.health(self));
  };
  dispatch<Hurt>(level, {.which = which, .self = self, .hit = &hit}, describe, hit);
}

void Level::use(Entity entity, Entity other, Entity activator) {
  if (!alive(entity) || !state_->rules.allows_use(*this, entity, activator)) return;
  dispatch<Use>(
      *this, {Callback::use, entity, other, activator}, [&] { return "by " + entity_label(*this, other); }, other,
      activator);
}

void Level::think_at(Entity entity, Time time) {
  LevelState& state = *state_;
  Record& thinker = record(entity);
  if (time <= state.clock.start) {
    thinker.next_think = 0ms;
    return;
  }
  if (state.pool.is_client_slot(entity.slot) || entity == world_entity) {
    return refuse_call(*this, entity, "cannot-think", "players and the world do not think; use an entity of your own");
  }
  thinker.next_think = time;
  state.scheduler.wake_by(entity.slot, thinker, time, state.clock.now);
  // Missiles that move in a pass of their own think there too, and this frame's pass may be still to come.
  if ((thinker.traits & mark::resting) != 0 && time <= state.clock.now) wake(state, entity);
  if (state.event_logger.on()) state.event_logger.pending(entity).think = state.event_logger.cause;
}

void Level::think(Entity entity, Time delay) {
  // About 140 million years, which leaves room to add the clock.
  constexpr Time longest = Time::max() / 2;
  const LevelClock& clock = state_->clock;
  think_at(entity, std::max(clock.now + std::min(delay, longest), clock.start + 1ms));
}

void Level::think(Entity entity, Think callback, Time delay) {
  if (set_callback(*this, entity, record(entity), Callback::think, callback)) think(entity, delay);
}

void Level::on_free(Entity entity, Think callback) {
  set_callback(*this, entity, record(entity), Callback::free, callback);
}
void Level::on_think(Entity entity, Think callback) {
  set_callback(*this, entity, record(entity), Callback::think, callback);
}
void Level::on_reached(Entity entity, Think callback) {
  set_callback(*this, entity, record(entity), Callback::reached, callback);
}
void Level::on_blocked(Entity entity, Touch callback) {
  set_callback(*this, entity, record(entity), Callback::blocked, callback);
}
void Level::on_touch(Entity entity, Touch callback) {
  set_callback(*this, entity, record(entity), Callback::touch, callback);
}
void Level::on_use(Entity entity, Use callback) {
  set_callback(*this, entity, record(entity), Callback::use, callback);
}
void Level::on_pain(Entity entity, Hurt callback) {
  set_callback(*this, entity, record(entity), Callback::pain, callback);
}
void Level::on_die(Entity entity, Hurt callback) {
  set_callback(*this, entity, record(entity), Callback::die, callback);
}

}  // namespace gentity
