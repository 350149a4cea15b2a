// Runs an entity's callback: the wrappers from `mod.extend`, outermost first, then the game's function and the class's
// own.
#pragma once

#include "engine/level/mod_host.hpp"
#include "lua/mods/declarations.hpp"

namespace gentity::lua {

/// `callback_index` is a `Callback` or `spawn_callback`. Only the innermost `most_wrappers` wrappers are run.
void run_class_callback(Level& level, const ModDeclarations& declarations, const CallbackArgs& args,
                        std::size_t callback_index, std::size_t most_wrappers = SIZE_MAX);

}  // namespace gentity::lua
