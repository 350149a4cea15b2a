#include "engine/level/firing.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/diagnostics.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/shader_swap.hpp"

namespace gentity {
namespace {

/// Deeper firings wait until the stack has unwound, so that a chain may be as long as a mapper likes.
constexpr std::size_t deepest_chain = 200;
/// Uses that one firing may set off, beyond a few for each entity. Only wiring that multiplies gets near it.
constexpr std::size_t spare_uses = 100'000;
constexpr std::size_t uses_per_entity = 4;

using Selection = TargetChain::Selection;

std::string_view why_no_target(const Level& level, Entity entity) {
  return level.target(entity).empty() ? "needs a target" : "nothing has that targetname";
}

void report_missing_target(Level& level, Entity entity) {
  level.warn(entity, "missing-target", why_no_target(level, entity));
}

void report_loop(Level& level, Entity repeated) {
  constexpr std::size_t most_named = 12;
  TargetChain& chain = level_state(level).chain;
  if (std::exchange(chain.looped, true)) return;

  auto start = std::ranges::find(chain.stack, repeated);
  if (start == chain.stack.end()) start = chain.stack.begin();
  std::vector<Entity> loop(start, chain.stack.end());
  std::erase_if(loop, [&](Entity entity) { return !level.alive(entity); });
  if (loop.empty()) return;
  // The same loop reads the same wherever it was entered, so it is reported once.
  std::ranges::rotate(loop, std::ranges::min_element(loop, {}, &Entity::slot));

  const auto name = [&](Entity entity) {
    return fmt::format("{} {}", level.classname(entity), in_quotes(level.targetname(entity)));
  };
  std::string route;
  for (std::size_t i = 0; i < std::min(loop.size(), most_named); ++i) route += name(loop[i]) + " -> ";
  route += loop.size() > most_named ? "..." : name(loop.front());
  warn_fatal(level, loop.front(), "target-loop", "targets form a loop with no delay, which is cut: " + route);
}

bool spend_use(Level& level, Entity firer) {
  const std::size_t allowed = spare_uses + uses_per_entity * level.entity_count();
  const std::size_t uses = ++level_state(level).chain.uses;
  if (uses == allowed + 1)
    level.warn(firer, "target-flood", "one firing sets off a flood of uses; the rest is skipped");
  return uses <= allowed;
}

void use_all_targets(Level& level, Entity firer, Entity activator) {
  LevelState& state = level_state(level);
  const TargetNames::Slots& slots = state.names.slots_named(record_of(level, firer).target);
  if (slots.empty()) return report_missing_target(level, firer);
  // A use may spawn, free or rename anything, so the next target is looked up afresh each time.
  for (auto next = slots.begin(); next != slots.end() && level.alive(firer) && spend_use(level, firer);) {
    const Entity target = state.pool.at(*next);
    if (target == firer) {
      level.warn(firer, "target-loop", "targets itself, and is skipped");
    } else {
      state.rules.use_target(level, target, firer, activator);
    }
    next = slots.upper_bound(target.slot);
  }
}

/// Marks an entity as firing, for as long as its targets are being used.
class FiringScope {
 public:
  FiringScope(Level& level, Entity firer) : state_(level_state(level)), firer_(firer) {
    state_.chain.stack.push_back(firer);
    state_.pool[firer.slot].traits |= mark::firing;
  }
  ~FiringScope() {
    TargetChain& chain = state_.chain;
    chain.stack.pop_back();
    if (chain.looped || chain.stack.size() < chain.pinned) {
      chain.pinned = std::min(chain.pinned, chain.stack.size());
      chain.spent.push_back(firer_);
    } else if (Record* record = state_.pool.find(firer_)) {
      record->traits &= ~mark::firing;
    }
  }
  FiringScope(const FiringScope&) = delete;
  FiringScope& operator=(const FiringScope&) = delete;

 private:
  LevelState& state_;
  Entity firer_;
};

void run_firing(Level& level, const TargetChain::Firing& request) {
  if (!level.alive(request.firer)) return;
  TargetChain& chain = level_state(level).chain;
  if ((record_of(level, request.firer).traits & mark::firing) != 0) return report_loop(level, request.firer);
  if (chain.stack.size() >= deepest_chain) {
    chain.pinned = chain.stack.size();
    return chain.postponed.push_back(request);
  }
  const FiringScope scope(level, request.firer);
  if (request.selection == Selection::all) {
    use_all_targets(level, request.firer, request.activator);
  } else if (spend_use(level, request.firer)) {
    level.use(level.pick_target(request.firer), request.firer, request.activator);
  }
}

/// Resets the `TargetChain` when the outermost firing is over, even if it throws.
struct TargetChainReset {
  LevelState& state;

  ~TargetChainReset() {
    for (const Entity entity : state.chain.spent) state.pool[entity.slot].traits &= ~mark::firing;
    state.chain = {.stack = std::move(state.chain.stack)};
  }
};

void start_firing(Level& level, Entity firer, Entity activator, Selection selection) {
  LevelState& state = level_state(level);
  const TargetChain::Firing request{firer, activator, selection, state.event_logger.cause};
  if (!state.chain.stack.empty()) return run_firing(level, request);

  const TargetChainReset reset_at_end{state};
  run_firing(level, request);
  // A postponed firing may postpone others, so the list can grow.
  for (std::size_t done = 0; done < state.chain.postponed.size();) {
    const TargetChain::Firing postponed = state.chain.postponed[done++];
    const CallScope nested(level);
    state.event_logger.cause = postponed.cause;
    run_firing(level, postponed);
  }
}

}  // namespace

void Level::fire_targets(Entity entity, Entity activator) {
  if (!alive(entity)) return;
  publish_shader_swap(*this, entity);
  if (record(entity).target != 0) start_firing(*this, entity, activator, Selection::all);
}

void fire_random_target(Level& level, Entity firer, Entity activator) {
  start_firing(level, firer, activator, Selection::one_at_random);
}

Entity first_target(Level& level, Entity entity) {
  const TargetNames::Slots& slots = level_state(level).names.slots_named(record_of(level, entity).target);
  if (!slots.empty()) return level_state(level).pool.at(*slots.begin());
  report_missing_target(level, entity);
  return {};
}

Entity required_target(Level& level, Entity entity) {
  if (!level_state(level).names.slots_named(record_of(level, entity).target).empty())
    return first_target(level, entity);
  warn_fatal(level, entity, "missing-target", why_no_target(level, entity));
  return {};
}

Entity Level::pick_target(Entity entity) {
  constexpr std::size_t most_choices = 32;
  const TargetNames::Slots& slots = state_->names.slots_named(record(entity).target);
  if (slots.empty()) return first_target(*this, entity);
  const auto choice = static_cast<std::ptrdiff_t>(random().pick(std::min(slots.size(), most_choices)));
  return state_->pool.at(*std::next(slots.begin(), choice));
}

std::string_view Level::targetname(Entity entity) const { return state_->names.text(record(entity).targetname); }

std::string_view Level::target(Entity entity) const { return state_->names.text(record(entity).target); }

void Level::set_targetname(Entity entity, std::string_view name) {
  TargetNames& names = state_->names;
  std::uint32_t& id = record(entity).targetname;
  names.slots_named(id).erase(entity.slot);
  id = names.intern(name);
  if (id != 0) names.slots_named(id).insert(entity.slot);
}

void Level::set_target(Entity entity, std::string_view name) { record(entity).target = state_->names.intern(name); }

std::vector<Entity> Level::named(std::string_view targetname) const {
  std::vector<Entity> found;
  if (const TargetNames::Slots* slots = state_->names.find_slots_named(targetname)) {
    for (const std::uint32_t slot : *slots) found.push_back(state_->pool.at(slot));
  }
  return found;
}

}  // namespace gentity
