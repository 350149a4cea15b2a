// Which handlers of a script can run, and what each sets off. Handlers are known by their place in `Survey::routines`.
#pragma once

#include "check/digraph.hpp"
#include "check/survey.hpp"

namespace gentity::check {

/// An event as the game raises it.
struct Raised {
  et::ScriptEvent event = et::ScriptEvent::spawn;
  std::string parameter;
};

/// Those that the game itself can raise on an entity.
std::vector<Raised> events_raised_on(const Survey& survey, const Thing& thing);

class Flow {
 public:
  explicit Flow(const Survey& survey);

  /// The first handler of the block that matches.
  [[nodiscard]] std::optional<std::size_t> handler_for(std::size_t block, const Raised& raised) const;
  /// The handlers that a trigger starts from this block. For `global`, only those that name it.
  [[nodiscard]] std::vector<std::size_t> callees(std::size_t block, const Mention& trigger) const;
  /// Whether `trigger global` with this name starts any handler.
  [[nodiscard]] bool anyone_handles(std::string_view trigger) const;
  /// The earlier handler that takes all of this one's events.
  [[nodiscard]] std::optional<std::size_t> hidden_by(std::size_t routine) const;
  /// The handler of its own entity that an action is sure to start.
  [[nodiscard]] std::optional<std::size_t> own_callee(std::size_t routine, std::size_t action) const;

  /// Whether anything in the script ever changes the accumulator. Otherwise it stays 0.
  [[nodiscard]] bool is_written(std::size_t block, const AccumulatorUse& use) const;
  /// How many of a handler's actions it can get to.
  [[nodiscard]] std::size_t reach(std::size_t routine) const { return reach_[routine]; }
  /// Whether the game or another handler leads to it. Without a map any may be raised from outside.
  [[nodiscard]] bool can_run(std::size_t routine) const { return can_run_[routine]; }
  [[nodiscard]] bool can_run(std::size_t routine, std::size_t action) const {
    return can_run(routine) && action < reach(routine);
  }
  /// Whether the game raises it, or any action does, even one that never runs.
  [[nodiscard]] bool is_raised(std::size_t routine) const { return is_raised_[routine]; }
  /// Whether it can run while the map is still loading.
  [[nodiscard]] bool can_run_at_load(std::size_t routine) const { return at_load_[routine]; }

  enum class Calls : std::uint8_t {
    written,    ///< Every trigger.
    possible,   ///< Those that can happen.
    immediate,  ///< Of those, the ones before the first action that blocks.
    certain,    ///< Of those, the ones that nothing can prevent.
  };
  /// The first vertices are the handlers; each further one stands for a `trigger global`.
  [[nodiscard]] Digraph graph(Calls calls) const;

 private:
  /// For each handler, whether it blocks: surely, or else possibly.
  [[nodiscard]] std::vector<bool> blockers(bool surely) const;
  [[nodiscard]] std::size_t find_reach(std::size_t routine) const;
  [[nodiscard]] bool ends_calls(std::size_t routine, std::size_t action, Calls calls) const;
  [[nodiscard]] std::vector<std::size_t> raised_by_game() const;

  const Survey& survey_;
  std::map<std::tuple<std::size_t, et::ScriptEvent, std::string>, std::size_t> first_handlers_;
  std::map<std::string, std::vector<std::size_t>> by_trigger_;  ///< A bare `trigger` handler is under "".
  std::set<std::pair<std::size_t, int>> written_;
  std::vector<bool> surely_blocks_;
  std::vector<bool> may_block_;
  std::vector<std::size_t> reach_;
  std::vector<bool> can_run_;
  std::vector<bool> is_raised_;
  std::vector<bool> at_load_;
};

}  // namespace gentity::check
