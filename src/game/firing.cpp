#include "game/firing.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "game/callbacks.hpp"
#include "game/shader_swap.hpp"

namespace gentity {
namespace {

/// Deeper firings wait until the stack has unwound, so that a chain may be as long as a mapper likes.
constexpr std::size_t deepest_chain = 200;
/// Uses that one firing may set off, beyond a few for each entity. Only wiring that multiplies gets near it.
constexpr std::size_t spare_uses = 100'000;
constexpr std::size_t uses_per_entity = 4;

using Aim = Firing::Aim;

void report_missing_target(Level& level, Entity entity) {
  level.warn(entity, "missing-target", level.target(entity).empty() ? "needs a target" : "nothing has that targetname");
}

void report_loop(Level& level, Entity repeated) {
  constexpr std::size_t most_named = 12;
  Firing& firing = level.state().firing;
  if (std::exchange(firing.looped, true)) return;

  auto start = std::ranges::find(firing.stack, repeated);
  if (start == firing.stack.end()) start = firing.stack.begin();
  std::vector<Entity> loop(start, firing.stack.end());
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
  level.warn(loop.front(), "target-loop", "targets form a loop with no delay, which is cut: " + route);
}

bool spend_use(Level& level, Entity firer) {
  const std::size_t allowed = spare_uses + uses_per_entity * level.entity_count();
  const std::size_t uses = ++level.state().firing.uses;
  if (uses == allowed + 1)
    level.warn(firer, "target-flood", "one firing sets off a flood of uses; the rest is skipped");
  return uses <= allowed;
}

void use_all_targets(Level& level, Entity firer, Entity activator) {
  LevelState& state = level.state();
  const Names::Slots& bearers = state.names.bearers(record_of(level, firer).target);
  if (bearers.empty()) return report_missing_target(level, firer);
  // A use may spawn, free or rename anything, so the next bearer is looked up afresh each time.
  for (auto next = bearers.begin(); next != bearers.end() && level.alive(firer) && spend_use(level, firer);) {
    const Entity target = state.pool.at(*next);
    if (target == firer) {
      level.warn(firer, "target-loop", "targets itself, and is skipped");
    } else {
      state.rules.use_target(level, target, firer, activator);
    }
    next = bearers.upper_bound(target.slot);
  }
}

/// Marks an entity as firing, for as long as its targets are being used.
class OnStack {
 public:
  OnStack(Level& level, Entity firer) : state_(level.state()), firer_(firer) {
    state_.firing.stack.push_back(firer);
    state_.pool[firer.slot].traits |= mark::firing;
  }
  ~OnStack() {
    Firing& firing = state_.firing;
    firing.stack.pop_back();
    if (firing.looped || firing.stack.size() < firing.pinned) {
      firing.pinned = std::min(firing.pinned, firing.stack.size());
      firing.spent.push_back(firer_);
    } else if (Record* record = state_.pool.find(firer_)) {
      record->traits &= ~mark::firing;
    }
  }
  OnStack(const OnStack&) = delete;
  OnStack& operator=(const OnStack&) = delete;

 private:
  LevelState& state_;
  Entity firer_;
};

void shoot(Level& level, const Firing::Shot& shot) {
  if (!level.alive(shot.firer)) return;
  Firing& firing = level.state().firing;
  if ((record_of(level, shot.firer).traits & mark::firing) != 0) return report_loop(level, shot.firer);
  if (firing.stack.size() >= deepest_chain) {
    firing.pinned = firing.stack.size();
    return firing.postponed.push_back(shot);
  }
  const OnStack on_stack(level, shot.firer);
  if (shot.aim == Aim::all) {
    use_all_targets(level, shot.firer, shot.activator);
  } else if (spend_use(level, shot.firer)) {
    level.use(level.pick_target(shot.firer), shot.firer, shot.activator);
  }
}

/// Forgets the outermost firing when it is over, however it ends.
struct Outermost {
  LevelState& state;

  ~Outermost() {
    for (const Entity entity : state.firing.spent) state.pool[entity.slot].traits &= ~mark::firing;
    state.firing = {.stack = std::move(state.firing.stack)};
  }
};

void fire(Level& level, Entity firer, Entity activator, Aim aim) {
  LevelState& state = level.state();
  const Firing::Shot shot{firer, activator, aim, state.journal.cause};
  if (!state.firing.stack.empty()) return shoot(level, shot);

  const Outermost outermost{state};
  shoot(level, shot);
  // Shooting adds to the list.
  for (std::size_t done = 0; done < state.firing.postponed.size();) {
    const Firing::Shot postponed = state.firing.postponed[done++];
    const Nested nested(state);
    state.journal.cause = postponed.cause;
    shoot(level, postponed);
  }
}

}  // namespace

void Level::fire_targets(Entity entity, Entity activator) {
  if (!alive(entity)) return;
  publish_shader_swap(*this, entity);
  if (record(entity).target != 0) fire(*this, entity, activator, Aim::all);
}

void fire_random_target(Level& level, Entity firer, Entity activator) {
  fire(level, firer, activator, Aim::one_at_random);
}

Entity first_target(Level& level, Entity entity) {
  const Names::Slots& bearers = level.state().names.bearers(record_of(level, entity).target);
  if (!bearers.empty()) return level.state().pool.at(*bearers.begin());
  report_missing_target(level, entity);
  return {};
}

Entity Level::pick_target(Entity entity) {
  constexpr std::size_t most_choices = 32;
  const Names::Slots& bearers = state_->names.bearers(record(entity).target);
  if (bearers.empty()) return first_target(*this, entity);
  const auto choice = static_cast<std::ptrdiff_t>(random().pick(std::min(bearers.size(), most_choices)));
  return state_->pool.at(*std::next(bearers.begin(), choice));
}

std::string_view Level::targetname(Entity entity) const { return state_->names.text(record(entity).targetname); }

std::string_view Level::target(Entity entity) const { return state_->names.text(record(entity).target); }

void Level::set_targetname(Entity entity, std::string_view name) {
  Names& names = state_->names;
  std::uint32_t& id = record(entity).targetname;
  names.bearers(id).erase(entity.slot);
  id = names.intern(name);
  if (id != 0) names.bearers(id).insert(entity.slot);
}

void Level::set_target(Entity entity, std::string_view name) { record(entity).target = state_->names.intern(name); }

std::vector<Entity> Level::named(std::string_view targetname) const {
  std::vector<Entity> found;
  if (const Names::Slots* bearers = state_->names.find_bearers(targetname)) {
    for (const std::uint32_t slot : *bearers) found.push_back(state_->pool.at(slot));
  }
  return found;
}

}  // namespace gentity
