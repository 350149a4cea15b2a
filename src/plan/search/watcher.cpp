#include "plan/search/watcher.hpp"

#include <utility>

#include "engine/level/digest.hpp"
#include "engine/level/rules.hpp"
#include "games/et/queries.hpp"

namespace gentity::plan {
namespace {

/// This is more than two periods of the timers with which escorts are polled.
constexpr Time quiet_time = 1250ms;
/// Whatever has gone on for this long without anything new counts as going on for ever.
constexpr Time longest_monotony = 120s;
constexpr std::size_t most_discards = 32;
constexpr std::size_t most_announcements = 64;

std::uint64_t place_key(Entity entity, int action) {
  return std::uint64_t{entity.slot} << 32U | static_cast<std::uint32_t>(action);
}

bool is_under_way(const Trajectory& path, Time now) {
  return !path.is_stationary() && path.type != TrajectoryType::sine && now < path.time + path.duration;
}

}  // namespace

void Watcher::begin(const Level& level) {
  level_ = &level;
  began_ = level.now();
  trace = {};
  handlers_run_.assign(model_.index.handlers.size(), false);
  actions_run_.assign(model_.index.actions.size(), false);
  windows_opened_ = actions_run_;
  seen_.clear();
  dirty_.clear();
  windows_.clear();
  waiting_.clear();
  last_busy_ = {};
  for (int block = 0; block < std::ssize(model_.index.script.blocks); ++block) {
    for (const Entity owner : model_.dependencies.owners_of(block)) {
      const et::ScriptAction* action = et::script_status(level, owner).action;
      if (action != nullptr) waiting_[owner.slot] = model_.index.action_at(action->line);
    }
  }
  stir();
}

void Watcher::stir() {
  last_change_ = last_novelty_ = level_->now();
  arrivals_.clear();
}

void Watcher::hear(const LogEvent& event) {
  if (level_ == nullptr) return;
  if (event.entity && (dirty_.empty() || dirty_.back() != event.entity)) dirty_.push_back(event.entity);
  if (event.line == 0) {
    if (event.kind == "think" || event.kind == "reached") ++arrivals_[place_key(event.entity, none)];
    if (event.kind == "announce" && trace.announcements.size() < most_announcements)
      trace.announcements.emplace_back(event.text);
    return;
  }
  if (event.kind == "script") {
    const int handler = model_.index.handler_at(event.line);
    if (handler == none || handlers_run_[handler]) return;
    handlers_run_[handler] = true;
    return trace.handlers.push_back(handler);
  }
  const int action = model_.index.action_at(event.line);
  if (action == none) return;
  if (event.kind == "action") return hear_action(event.entity, action);
  if (event.kind == "blocks") return hear_block(event.entity, action);
  if (event.kind == "resumes") waiting_.erase(event.entity.slot);
}

void Watcher::hear_action(Entity entity, int action) {
  const IndexedScriptAction& own = model_.index.actions[action];
  if (!actions_run_[action]) {
    actions_run_[action] = true;
    trace.actions.push_back(action);
    if (!model_.is_idle(action)) stir();
  }
  if (own.summary.moves) open_window(entity, action);
  const std::optional<et::AccumulatorUse>& use = own.summary.accumulator;
  if (!use || !use->operation) return;
  const IndexedAccumulator& accumulator = model_.index.accumulators[own.accumulator];
  const std::int32_t before = value_of(*level_, accumulator, entity);
  if (!use->writes) {
    trace.tests.emplace(action, et::holds(*use->operation, before, use->operand));
    return;
  }
  if (use->global) dirty_.push_back(world_entity);
  const std::optional<std::int32_t> after = value_after(*use, before);
  if (after && seen_.insert(mixed(accumulator.class_of(*after), static_cast<std::uint64_t>(own.accumulator))).second) {
    trace.values.emplace_back(own.accumulator, *after);
  }
}

void Watcher::hear_block(Entity entity, int action) {
  const IndexedScriptAction& own = model_.index.actions[action];
  // A `trigger` is also said to block, if the handler that it started has replaced its own.
  if (!own.can_wait && !own.summary.moves) return;
  ++arrivals_[place_key(entity, action)];
  const auto [waiting, is_new] = waiting_.try_emplace(entity.slot, action);
  if (const int victim = std::exchange(waiting->second, action);
      !is_new && victim != action && victim != none && trace.discards.size() < most_discards) {
    trace.discards.push_back({victim, action});
  }
  open_window(entity, action);
}

void Watcher::open_window(Entity entity, int action) {
  if (windows_opened_[action] || model_.is_ignored(action)) return;
  windows_opened_[action] = true;
  windows_.push_back({action, entity});
}

bool Watcher::is_open(const Window& window) const {
  if (!level_->alive(window.entity)) return false;
  const IndexedScriptAction& action = model_.index.actions[window.action];
  return et::script_status(*level_, window.entity).action == action.source ||
         (action.summary.moves && !action.source->arguments.has("wait") && is_moving(*level_, window.entity));
}

std::vector<Window> Watcher::take_windows() {
  std::vector<Window> open = std::exchange(windows_, {});
  std::erase_if(open, [&](const Window& window) { return !is_open(window); });
  for (Window& window : open) window.opens = level_->now() - began_;
  return open;
}

void Watcher::look() {
  if (dirty_.empty()) return;
  std::ranges::sort(dirty_, {}, &Entity::slot);
  dirty_.erase(std::ranges::unique(dirty_).begin(), dirty_.end());
  for (const Entity entity : dirty_) {
    if (entity != world_entity && !model_.is_watched(entity)) continue;
    if (!seen_.insert(mixed(model_.key_of(*level_, entity), place_key(entity, none))).second) continue;
    // An entity's first event may be one of an idle loop's, which changes nothing.
    const Time change = seen_.insert(place_key(entity, none)).second ? last_change_ : level_->now();
    stir();
    last_change_ = change;
  }
  dirty_.clear();
}

int Watcher::arrivals(Entity entity, int action) const {
  const auto found = arrivals_.find(place_key(entity, action));
  return found != arrivals_.end() ? found->second : 0;
}

bool Watcher::is_busy(Entity entity) const {
  const Level& level = *level_;
  if (!level.alive(entity)) return false;
  const bool is_in_play = et::is_in_play(level, entity);
  const bool repeats = arrivals(entity, none) >= 2 || model_.ignores_think_of(entity);
  if (const Time think = level.next_think(entity);
      think != 0ms && think - level.now() <= long_wait && is_in_play && !repeats) {
    return true;
  }
  if (const et::ScriptAction* source = et::script_status(level, entity).action) {
    const int action = model_.index.action_at(source->line);
    if (model_.is_ignored(action) || arrivals(entity, action) >= 2) return false;
    const std::optional<Time> due = rules_of(level).script_deadline(level, entity);
    if (due && *due - level.now() <= long_wait && !model_.index.actions[action].polls) return true;
  }
  const NetState* net = level.find_net(entity);
  return net != nullptr && is_in_play && !repeats &&
         (is_under_way(net->pos, level.now()) || is_under_way(net->apos, level.now()));
}

bool Watcher::is_settled() {
  const Time quiet = level_->now() - last_novelty_;
  if (quiet < quiet_time) return false;
  if (quiet > longest_monotony) return true;
  if (is_busy(last_busy_)) return false;
  const auto busy = std::ranges::find_if(model_.watched(), [&](Entity entity) { return is_busy(entity); });
  if (busy == model_.watched().end()) return true;
  last_busy_ = *busy;
  return false;
}

}  // namespace gentity::plan
