// Brushes that break, and the explosions that a map sets off itself.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// func_explosive, target_explosion, target_effect.
void declare_explosives(Registry& registry);

/// Whether it is a `func_explosive`.
bool is_breakable(const Level& level, Entity entity);

/// From now on dynamite's blast does not harm the `func_explosive`: only dynamite within the trigger destroys it.
void make_objective(Level& level, Entity breakable, Entity trigger);

/// The trigger that made a `func_explosive` an objective; null for anything else.
Entity objective_trigger_of(const Level& level, Entity entity);

}  // namespace gentity::et
