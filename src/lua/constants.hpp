// Once a mod has loaded, nothing that it can still reach may change, since a save holds only the level.
#pragma once

#include <span>

#include "lua/sandbox.hpp"

namespace gentity::lua {

/// Makes constants of all tables that can be reached from the globals or from these references in the registry. Fails
/// if a function among them assigns to a variable that would outlive its call.
[[nodiscard]] std::optional<Failure> make_constant(Sandbox& sandbox, std::span<const int> references);

}  // namespace gentity::lua
