// Summarizes a script action for tools: the names it refers to, its accumulator, and whether it blocks.
#pragma once

#include <optional>

#include "games/et/script/accumulators.hpp"
#include "games/et/script/syntax.hpp"

namespace gentity::et {

struct NameReference {
  ReferenceKind kind = ReferenceKind::target;
  std::string name;
  std::string trigger;  ///< The trigger's name, if `triggers()`.

  [[nodiscard]] bool triggers() const { return kind <= ReferenceKind::everyone; }
};

struct AccumulatorUse {
  bool global = false;
  int index = 0;
  bool writes = false;
  bool holds_at_zero = false;  ///< For a test: whether its condition is true while the value is 0.
  /// Empty if the action gives no number to work with.
  std::optional<AccumOperation> operation;
  int operand = 0;
};

struct ActionSummary {
  std::vector<NameReference> references;
  std::optional<AccumulatorUse> accumulator;
  Blocking blocking = Blocking::goes_on;
  bool conditional = false;  ///< The action triggers only if its test holds.
  bool moves = false;
};

/// Returns an empty summary for an action that the edition lacks.
ActionSummary summarize_action(const ScriptAction& action, Edition edition);

}  // namespace gentity::et
