// Brushes that break, and the explosions that a map sets off itself.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// Declares func_explosive, target_explosion and target_effect.
void declare_explosives(Registry& registry);

/// Whether the entity is a `func_explosive`.
bool is_breakable(const Level& level, Entity entity);

/// Binds a `func_explosive` to an objective trigger. From then on only dynamite planted within the trigger destroys it,
/// and dynamite's blast does not.
void make_objective(Level& level, Entity breakable, Entity trigger);

}  // namespace gentity::et
