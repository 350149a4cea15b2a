// What damage tells an entity's script. `raise_event` and the script names are in gentity/et/script.hpp.
#pragma once

#include <string_view>

#include "games/et/script/event_table.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

/// Raises `pain`. Call it after damage has lowered the entity's health.
void raise_pain(Level& level, Entity entity, int old_health, int new_health);

/// Call this before fatal damage, so that `kill` actions in the entity's script are credited to the attacker.
void note_killer(Level& level, Entity entity, Entity attacker);

}  // namespace gentity::et
