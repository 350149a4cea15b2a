// Gathering a level's definitions: this layer's own, then the game's, the C++ mods' and the Lua mods'.
#pragma once

#include "game/level_state.hpp"

namespace gentity {

/// Gives `setup` these Lua mods, and its definitions. Throws `InputError`.
void load_definitions(Setup& setup, std::vector<LuaMod> lua_mods);

}  // namespace gentity
