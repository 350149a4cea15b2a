// The Lua mods of a level. docs/mods.md is the manual.
#pragma once

#include "game/catalog.hpp"

namespace gentity::lua {

/// Runs each mod's file, and declares what it defines. Throws `InputError`, with the file and line, if one fails.
std::shared_ptr<ModHost> load_mods(std::span<const LuaMod> mods, Catalog catalog, Registry& registry);

/// The names that a mod can use beyond Lua's own, such as "level.spawn", "Entity.origin" and "hook.damage".
std::vector<std::string> vocabulary();

}  // namespace gentity::lua
