#include "game/callbacks.hpp"

#include <fmt/core.h>

#include "game/mod_host.hpp"
#include "game/turn.hpp"

namespace gentity {
namespace {

constexpr int deepest_nesting = 1000;

/// `describe` gives the log's text, and is asked only if there is a log.
template <class Function, class... Arguments>
void dispatch(Level& level, const Occasion& occasion, const auto& describe, const Arguments&... arguments) {
  const Callback which = occasion.which;
  const Entity self = occasion.self;
  LevelState& state = level.state();
  Record* record = state.pool.find(self);
  if (record == nullptr) return;
  const auto callback = state.definitions.callback_at<Function>(callback_id(*record, which));
  if (callback == nullptr || too_deep(level, self)) return;
  const Nested nested(state);
  if (state.journal.on()) level.log(to_string(which), self, describe());
  if (ModHost* host = mod_host_of(level)) return host->call(level, occasion);
  callback(level, self, arguments...);
}

template <class Function>
void set_callback(const LevelState& state, Record& record, Callback which, Function callback) {
  callback_id(record, which) = state.definitions.callback_id(callback);
}

}  // namespace

bool too_deep(Level& level, Entity entity) {
  if (level.state().depth < deepest_nesting) return false;
  level.warn(entity, "callbacks-too-deep", fmt::format("callbacks nest {} deep; the rest is skipped", deepest_nesting));
  return true;
}

void require_between_frames(const LevelState& state, std::string_view what) {
  if (state.depth > 0) throw std::logic_error(fmt::format("Level::{} cannot be called from a callback", what));
}

void report_dead_handle(Level& level, Entity culprit) {
  level.warn(culprit, "dead-entity", "a callback used an entity or part that does not exist, and was cut short");
}

std::string label(const Level& level, Entity entity) {
  if (entity == world_entity) return "the world";
  return level.alive(entity) ? fmt::format("{} {}", level.classname(entity), entity.slot) : "nobody";
}

void call(Level& level, Callback which, Entity self) {
  dispatch<Think>(level, {which, self}, [] { return std::string_view(); });
}

void call(Level& level, Callback which, Entity self, Entity other) {
  dispatch<Touch>(level, {which, self, other}, [&] { return "by " + label(level, other); }, other);
}

void call(Level& level, Callback which, Entity self, const Hit& hit) {
  const auto describe = [&] {
    return fmt::format("{} damage ({}) from {}, {} health left", hit.amount, to_string(hit.means),
                       label(level, hit.attacker), level.health(self));
  };
  dispatch<Hurt>(level, {.which = which, .self = self, .hit = &hit}, describe, hit);
}

void Level::use(Entity entity, Entity other, Entity activator) {
  if (!alive(entity) || !state_->rules.allows_use(*this, entity, activator)) return;
  dispatch<Use>(
      *this, {Callback::use, entity, other, activator}, [&] { return "by " + label(*this, other); }, other, activator);
}

void Level::think_at(Entity entity, Time time) {
  LevelState& state = *state_;
  Record& thinker = record(entity);
  if (time <= state.clock.start || entity == world_entity) {
    thinker.next_think = 0ms;
    return;
  }
  thinker.next_think = time;
  state.scheduler.wake_by(entity.slot, thinker, time, state.clock.now);
  // Missiles that move in a pass of their own think there too, and this frame's may be still to come.
  if ((thinker.traits & mark::resting) != 0 && time <= state.clock.now) wake(state, entity);
  if (state.journal.on()) state.journal.pending(entity).think = state.journal.cause;
}

void Level::think(Entity entity, Time delay) {
  // About 140 million years, which leaves room to add the clock.
  constexpr Time longest = Time::max() / 2;
  const Clock& clock = state_->clock;
  think_at(entity, std::max(clock.now + std::min(delay, longest), clock.start + 1ms));
}

void Level::think(Entity entity, Think callback, Time delay) {
  on_think(entity, callback);
  think(entity, delay);
}

void Level::on_free(Entity entity, Think callback) { set_callback(*state_, record(entity), Callback::free, callback); }
void Level::on_think(Entity entity, Think callback) {
  set_callback(*state_, record(entity), Callback::think, callback);
}
void Level::on_reached(Entity entity, Think callback) {
  set_callback(*state_, record(entity), Callback::reached, callback);
}
void Level::on_blocked(Entity entity, Touch callback) {
  set_callback(*state_, record(entity), Callback::blocked, callback);
}
void Level::on_touch(Entity entity, Touch callback) {
  set_callback(*state_, record(entity), Callback::touch, callback);
}
void Level::on_use(Entity entity, Use callback) { set_callback(*state_, record(entity), Callback::use, callback); }
void Level::on_pain(Entity entity, Hurt callback) { set_callback(*state_, record(entity), Callback::pain, callback); }
void Level::on_die(Entity entity, Hurt callback) { set_callback(*state_, record(entity), Callback::die, callback); }

}  // namespace gentity
