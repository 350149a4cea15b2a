// Which handlers of a script can run, and which they trigger. Handlers are indices into `MapIndex::handlers`.
#pragma once

#include "tools/check/analysis/digraph.hpp"
#include "tools/check/analysis/map_index.hpp"

namespace gentity::check {

/// An event as the game raises it.
struct RaisedScriptEvent {
  et::ScriptEvent event = et::ScriptEvent::spawn;
  std::string parameter;
};

class ControlFlow {
 public:
  explicit ControlFlow(const MapIndex& index);

  /// The events that the game itself can raise on an entity, by the declarations of its class.
  [[nodiscard]] std::vector<RaisedScriptEvent> raised_on(const MapEntityInfo& entity) const;
  /// The first handler of the block that matches.
  [[nodiscard]] std::optional<std::size_t> handler_for(std::size_t block, const RaisedScriptEvent& raised) const;
  /// The handlers that a trigger action in this block starts. For `trigger global`, only those that name the trigger.
  [[nodiscard]] std::vector<std::size_t> callees(std::size_t block, const NameReference& trigger) const;
  /// Whether `trigger global` with this name starts any handler.
  [[nodiscard]] bool anyone_handles(std::string_view trigger) const;
  /// The earlier handler that takes all of this one's events.
  [[nodiscard]] std::optional<std::size_t> hidden_by(std::size_t handler) const;
  /// The handler that an action triggers on its own entity, if any.
  [[nodiscard]] std::optional<std::size_t> own_callee(std::size_t handler, std::size_t action) const;

  /// Whether anything in the script ever changes the accumulator. Otherwise it stays 0.
  [[nodiscard]] bool is_written(std::size_t block, const AccumulatorUse& use) const;
  /// How many of a handler's actions it can get to.
  [[nodiscard]] std::size_t reachable_actions(std::size_t handler) const { return reachable_actions_[handler]; }
  /// Whether the game or another handler can start the handler. Without a map, every handler can run.
  [[nodiscard]] bool can_run(std::size_t handler) const { return can_run_[handler]; }
  [[nodiscard]] bool can_run(std::size_t handler, std::size_t action) const {
    return can_run(handler) && action < reachable_actions(handler);
  }
  /// Whether the game or any action raises the handler's event, even an action that never runs.
  [[nodiscard]] bool is_raised(std::size_t handler) const { return is_raised_[handler]; }
  /// Whether the handler can run while the map is still loading.
  [[nodiscard]] bool can_run_at_load(std::size_t handler) const { return at_load_[handler]; }

  enum class CallFilter : std::uint8_t {
    written,    ///< Every trigger in the text.
    possible,   ///< Triggers that can be reached.
    immediate,  ///< Reachable triggers before the first action that blocks.
    certain,    ///< Immediate triggers that no test can prevent.
  };
  /// The call graph. Its first vertices are the handlers; each further one stands for a `trigger global`.
  [[nodiscard]] Digraph graph(CallFilter calls) const;

 private:
  /// For each handler, whether it always blocks (with `surely`) or may block.
  [[nodiscard]] std::vector<bool> find_blocking_handlers(bool surely) const;
  [[nodiscard]] std::size_t count_reachable_actions(std::size_t handler) const;
  [[nodiscard]] bool ends_calls(std::size_t handler, std::size_t action, CallFilter calls) const;
  [[nodiscard]] std::vector<std::size_t> raised_by_game() const;
  void find_changed_entities();

  const MapIndex& index_;
  std::map<std::tuple<std::size_t, et::ScriptEvent, std::string>, std::size_t> first_handlers_;
  std::map<std::string, std::vector<std::size_t>> by_trigger_;  ///< Handlers with no parameter are under "".
  std::set<std::pair<std::size_t, int>> written_;
  std::vector<bool> is_changed_;  ///< By entity: whether the script can override its keys.
  std::vector<bool> surely_blocks_;
  std::vector<bool> may_block_;
  std::vector<std::size_t> reachable_actions_;
  std::vector<bool> can_run_;
  std::vector<bool> is_raised_;
  std::vector<bool> at_load_;
};

}  // namespace gentity::check
