// The Lua mods of a level. docs/mods.md is the manual.
#pragma once

#include "engine/level/gear_catalog.hpp"
#include "engine/level/mod_host.hpp"

namespace gentity::lua {

/// Runs each mod's file, and declares what it defines. Throws `InputError`, with the file and line, if one fails.
std::shared_ptr<ModHost> load_mods(std::span<const LuaMod> mods, const Map& map, GearCatalog catalog,
                                   Registry& registry);

/// The API as annotations for the Lua Language Server: the text of assets/mods/types/gentity.lua.
std::string type_definitions();

/// The names that a mod can use beyond Lua's own, such as "level.spawn", "Entity.origin" and "hook.damage".
std::vector<std::string> api_names();

}  // namespace gentity::lua
