// What must be true of a level between any two frames, whatever was done to it.
#pragma once

#include "gentity/level.hpp"

namespace gentity::fuzz {

/// The pool, the indices of names, players, networked parts and space, and the scheduler all agree with the entities.
/// Throws `std::logic_error`, which names the entity and what is wrong.
void check_invariants(const Level& level);

/// Restores the level from its own save, which must leave it the same. Throws as above.
void check_restore(Level& level);

}  // namespace gentity::fuzz
