// Fitting a level that is under way to the new code of a mod.
#pragma once

#include "lua/declarations.hpp"

namespace gentity::lua {

/// Throws `InputError` with the mod's line.
void apply_preset(Level& level, const Preset& preset);

/// Gives the level's entities the parts and callbacks that their classes have now, and the level the settings that the
/// mod `name` asks for. `earlier` is null if the level had no mods. Throws `InputError`.
void fit_level(Level& level, const Declarations& now, const Declarations* earlier, std::string_view name);

}  // namespace gentity::lua
