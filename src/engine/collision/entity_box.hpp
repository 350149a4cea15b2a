// Traces against an entity that is a plain box.
#pragma once

#include "gentity/game_kind.hpp"
#include "gentity/shared_state.hpp"

namespace gentity {

/// Treats the entity's box as a brush with contents `made_of`. The box never turns. The plane's distance is from the
/// entity's origin, and the entity is left null.
Trace trace_entity_box(const Sweep& sweep, const SharedState& state, Contents made_of, GameKind game);

}  // namespace gentity
