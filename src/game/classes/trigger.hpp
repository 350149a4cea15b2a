// Triggers: invisible volumes that act on the living players inside them.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

/// Links a brush entity as a trigger. Clients are sent only the kinds that they predict.
void set_up_trigger(Level& level, Entity self, std::optional<EntityType> sent_as = {});

/// `trigger_multiple` with no `touch` or `use`: each game filters activators its own way, then calls `trip`.
Class multiple_trigger_class();

/// Fires a `trigger_multiple`, unless it is still waiting.
void trip(Level& level, Entity self, Entity activator);

}  // namespace gentity
