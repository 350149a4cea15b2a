// Telling an entity's script that something has happened to it.
#pragma once

#include <string_view>

#include "et/script/vocabulary.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

/// Runs the entity's first matching handler, up to the first action that blocks. The handler may free any entity, this
/// one included. Does nothing for a dead handle or an entity with no script name.
void raise_event(Level& level, Entity entity, ScriptEvent event, std::string_view parameter = {});

/// After damage that got through.
void raise_pain(Level& level, Entity entity, int old_health, int new_health);

/// The map's `script_multiplayer`; null if it has none.
Entity game_manager(const Level& level);

/// Empty for an entity that has none, or is dead.
std::string_view script_name(const Level& level, Entity entity);

/// In slot order, whatever the letter case.
std::vector<Entity> script_named(Level& level, std::string_view name);

}  // namespace gentity::et
