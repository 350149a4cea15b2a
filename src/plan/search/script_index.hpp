// A map's script with its handlers, actions and accumulators numbered, so that a search can keep facts about them.
#pragma once

#include <map>
#include <vector>

#include "games/et/script/language.hpp"
#include "gentity/map.hpp"

namespace gentity::plan {

/// Stands for no handler, action, accumulator, node or edge.
inline constexpr int none = -1;

/// A global accumulator, or one of a block's.
struct IndexedAccumulator {
  int block = none;  ///< `none` for a global one.
  int index = 0;
  std::vector<int> compared;  ///< The numbers that tests compare it with.
  std::uint32_t tested_bits = 0;
  std::int64_t least = 0;  ///< No test tells apart the values from `least` down, or from `most` up.
  std::int64_t most = 0;
  bool is_predictable = true;  ///< No action gives it a random number or a count of dynamite.

  /// A number that is equal for values that the script cannot tell apart.
  [[nodiscard]] std::uint64_t class_of(std::int32_t value) const;
};

struct IndexedScriptAction {
  const et::ScriptAction* source = nullptr;
  int handler = none;
  et::ActionSummary summary;
  int accumulator = none;
  std::vector<int> callees;   ///< The handlers that it triggers.
  bool can_wait = false;      ///< It may block by itself, and not only through a handler that it triggers.
  bool polls = false;         ///< It waits for a condition, and not for a time.
  bool changes_self = false;  ///< It moves, removes or otherwise changes the running entity.

  [[nodiscard]] int line() const { return source->line; }
  [[nodiscard]] std::string_view name() const { return source->definition().name; }
  [[nodiscard]] bool is_test() const { return summary.accumulator && !summary.accumulator->writes; }
  [[nodiscard]] bool is_write() const { return summary.accumulator && summary.accumulator->writes; }
  /// The targetname of the entities that it changes; empty if there are none.
  [[nodiscard]] std::string_view changed_name() const;
};

struct IndexedHandler {
  const et::ScriptHandler* source = nullptr;
  int block = none;
  std::vector<int> actions;
  std::vector<int> callers;  ///< The actions that trigger it.
  bool can_wait = false;
};

class ScriptIndex {
 public:
  /// The map must outlive the index.
  explicit ScriptIndex(const Map& map);

  const et::Script& script;
  std::vector<IndexedHandler> handlers;
  std::vector<IndexedScriptAction> actions;
  std::vector<IndexedAccumulator> accumulators;

  [[nodiscard]] int handler_at(int line) const { return at_line(handler_lines_, line); }
  [[nodiscard]] int action_at(int line) const { return at_line(action_lines_, line); }
  [[nodiscard]] int number_of(const et::ScriptBlock* block) const {
    return block != nullptr ? static_cast<int>(block - script.blocks.data()) : none;
  }
  [[nodiscard]] const std::vector<int>& handlers_of(int block) const { return block_handlers_.at(block); }
  /// A block of `none` gives the global ones.
  [[nodiscard]] const std::vector<int>& accumulators_of(int block) const { return block_accumulators_.at(block + 1); }

 private:
  static int at_line(const std::vector<int>& table, int line) {
    return line >= 0 && line < std::ssize(table) ? table[line] : none;
  }
  void add_action(const et::ScriptAction& source, Edition edition);
  int accumulator_for(int block, int index);
  void find_callees(int action);
  void find_range(int accumulator);

  std::vector<int> handler_lines_;
  std::vector<int> action_lines_;
  std::vector<std::vector<int>> block_handlers_;
  std::vector<std::vector<int>> block_accumulators_;
};

/// The value that an accumulator has after this action writes to it; nothing if that is not known beforehand.
std::optional<std::int32_t> value_after(const et::AccumulatorUse& write, std::int32_t before);

}  // namespace gentity::plan
