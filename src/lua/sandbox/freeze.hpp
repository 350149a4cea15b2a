// Freezes a mod's Lua data once it has loaded. A save holds only the level, so no state may be kept in the interpreter.
#pragma once

#include <span>

#include "lua/sandbox/sandbox.hpp"

namespace gentity::lua {

/// Makes every table read-only that can be reached from the globals or from these registry references. Returns an error
/// if a reachable function assigns to a variable that outlives its call.
[[nodiscard]] std::optional<Diagnostic> freeze(Sandbox& sandbox, std::span<const int> references);

}  // namespace gentity::lua
