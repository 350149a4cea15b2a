#include "lua/mods/think_budget.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/pool.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/rules.hpp"
#include "lua/mods/calls.hpp"

namespace gentity::lua {
namespace {

/// The world entity's part that records where each mod ran out of instructions. It is added when one first does.
struct DeferredThinks {
  static constexpr std::string_view part_name = "lua_backlog";

  std::array<std::int64_t, most_mods> resume_at{};  ///< By mod: the position of its first deferred think.

  void declare(Fields& fields) { fields.state("resume_at", resume_at); }
};

/// A number that increases in the order in which entities think; missiles may come last. Only a player can have 0.
std::int64_t position_in_frame(const Level& level, Entity entity) {
  const bool comes_last =
      record_of(level, entity).motion == MotionKind::missile && rules_of(level).constants.missiles_move_last;
  return std::int64_t{entity.slot} + (comes_last ? EntityPool::slot_limit : 0);
}

}  // namespace

void ThinkBudget::declare(Registry& registry) { registry.add(part<DeferredThinks>); }

bool ThinkBudget::defers(Level& level, const ModDeclarations& declarations, const CallbackArgs& args) {
  const std::uint16_t class_index = record_of(level, args.self).class_index;
  if (class_index >= declarations.classes.size()) return false;
  if (budgets_.empty()) {
    budgets_.resize(declarations.mods.size());
    if (auto* deferred = level.find<DeferredThinks>(world_entity)) {
      for (std::size_t index = 0; index < budgets_.size(); ++index) {
        budgets_[index].resume_at = std::exchange(deferred->resume_at.at(index), 0);
      }
    }
  }

  const ClassCallbacks& handlers = declarations.classes[class_index];
  const auto callback_index = static_cast<std::size_t>(args.which);
  const bool is_think = args.which == Callback::think;
  const ModFunction& own =
      is_think && !handlers.thinks.empty() ? handlers.thinks.front() : handlers.own[callback_index];
  bool must_wait = own && is_spent(level, own, args.self);
  for (const ModFunction& wrapper : handlers.wrappers[callback_index]) must_wait |= is_spent(level, wrapper, args.self);
  // Only a think needs rescheduling: a mover that has arrived gets `reached` again in every frame.
  if (must_wait && is_think) level.think(args.self, 1ms);
  return must_wait;
}

bool ThinkBudget::is_spent(Level& level, const ModFunction& handler, Entity thinker) {
  ModSandbox& mod = *handler.mod;
  ModBudget& budget = budgets_[mod.mod_number - 1];
  // The deferred thinks get a fresh budget, or the entities before them could use it up in every frame.
  if (budget.resume_at != 0 && position_in_frame(level, thinker) >= budget.resume_at) {
    budget = {};
    mod.instructions_in_step = 0;
  }
  if (mod.instructions_in_step <= instructions_for_thinks) return false;
  if (!std::exchange(budget.has_run_out, true)) {
    level.add<DeferredThinks>(world_entity).resume_at.at(mod.mod_number - 1) = position_in_frame(level, thinker);
    report_error(
        level, handler,
        {.message = fmt::format("a mod may run {} instructions in a frame; its other thinks are put off to the next",
                                instructions_for_thinks)});
  }
  return true;
}

}  // namespace gentity::lua
