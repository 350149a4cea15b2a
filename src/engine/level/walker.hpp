// The turn of an entity that walks.
#pragma once

#include "gentity/walker.hpp"

namespace gentity {

/// Runs one turn of a walker, including its think.
void run_walker(Level& level, Entity self);

}  // namespace gentity
