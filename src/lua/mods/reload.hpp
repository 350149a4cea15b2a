// Migrates a running level to a mod's new code.
#pragma once

#include "lua/mods/declarations.hpp"

namespace gentity::lua {

/// Changes the setting. Throws `InputError`, with the mod's file and line, if the name or value is wrong.
void apply_preset(Level& level, const SettingPreset& preset);

/// Gives the level's entities the parts and callbacks that their classes have now, and the level the settings that the
/// mod `name` asks for. `earlier` is null if the level had no mods. Throws `InputError`.
void migrate_level(Level& level, const ModDeclarations& now, const ModDeclarations* earlier, std::string_view name);

}  // namespace gentity::lua
