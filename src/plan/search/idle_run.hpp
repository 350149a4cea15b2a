// What a map does by itself, found by letting it run for two minutes with no deed.
#pragma once

#include "gentity/level.hpp"
#include "plan/search/script_index.hpp"

namespace gentity::plan {

struct IdleRun {
  std::vector<bool> repeated_actions;  ///< By action: it ran again and again.
  std::vector<bool> clocks;            ///< By accumulator: it kept counting one way.
  std::vector<bool> repeated_thinks;   ///< By slot.
  std::vector<bool> restless;          ///< By slot: the entity's digest kept changing.
};

/// Runs a copy of the level, whose time limit must have been lifted.
IdleRun run_idle(const Level& start, const ScriptIndex& index);

/// The value of an accumulator. That of a block is read from the entity, which must have the block.
std::int32_t value_of(const Level& level, const IndexedAccumulator& accumulator, Entity owner);

}  // namespace gentity::plan
