// Shares a mod's instructions for one frame among its thinks. A think over the budget is deferred, never lost.
#pragma once

#include "engine/level/mod_host.hpp"
#include "lua/mods/declarations.hpp"

namespace gentity::lua {

class ThinkBudget {
 public:
  static void declare(Registry& registry);

  /// Returns true if a mod that this `think` or `reached` would run is over its budget. The callback is then made again
  /// in the next frame.
  bool defers(Level& level, const ModDeclarations& declarations, const CallbackArgs& args);

  /// Resets the budgets at the end of a frame or an input.
  void end_step() { budgets_.clear(); }

 private:
  struct ModBudget {
    /// The position at which the mod ran out in the previous frame; 0 if it did not, or once this frame has passed it.
    std::int64_t resume_at = 0;
    bool has_run_out = false;
  };

  bool is_spent(Level& level, const ModFunction& handler, Entity thinker);

  std::vector<ModBudget> budgets_;  ///< By mod. Empty until the step's first think.
};

}  // namespace gentity::lua
