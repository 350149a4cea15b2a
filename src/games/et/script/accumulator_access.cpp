// Reads and writes accumulators from outside the script.
#include <fmt/core.h>

#include "engine/level/callbacks.hpp"
#include "games/et/script/runner.hpp"

namespace gentity::et {
namespace {

/// The world stands for `globalaccum`.
auto& accumulator_of(auto& level, Entity entity, int index) {
  require_et(level);
  auto* globals = level.template find<ScriptGlobals>(entity);
  auto* own = level.template find<ScriptInstance>(entity);
  if (globals == nullptr && own == nullptr) {
    throw CallError(fmt::format("{} has no script name, and so no accumulators", entity_label(level, entity)));
  }
  if (index < 0 || index >= accumulator_count) {
    throw CallError(fmt::format("index must be from 0 to {}, but is {}", accumulator_count - 1, index));
  }
  return (globals != nullptr ? globals->accumulators : own->accumulators).at(index);
}

}  // namespace

int accumulator(const Level& level, Entity entity, int index) { return accumulator_of(level, entity, index); }

void set_accumulator(Level& level, Entity entity, int index, int value) {
  accumulator_of(level, entity, index) = value;
  if (!level.logging()) return;
  const CallScope aside(level);
  level.log("accum", entity, fmt::format("{} set {}", index, value));
}

int global_accumulator(const Level& level, int index) { return accumulator(level, world_entity, index); }

void set_global_accumulator(Level& level, int index, int value) { set_accumulator(level, world_entity, index, value); }

}  // namespace gentity::et
