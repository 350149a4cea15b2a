#pragma once

#include "gentity/classes.hpp"

namespace gentity {

/// From now on, tuning `weapon` tunes `variant` too. Both must have the same figures, and their names must last.
void tune_together(Registry& registry, std::string_view weapon, std::string_view variant);

}  // namespace gentity
