// Running an entity's callback: the wrappers of `mod.extend` from the outside in, then the game's and the class's own.
#pragma once

#include "game/mod_host.hpp"
#include "lua/declarations.hpp"

namespace gentity::lua {

/// `stage` is the occasion's callback, or `spawn_stage`. Only the innermost `most_wrappers` take part.
void run_stage(Level& level, const Declarations& all, const Occasion& occasion, std::size_t stage,
               std::size_t most_wrappers = SIZE_MAX);

}  // namespace gentity::lua
