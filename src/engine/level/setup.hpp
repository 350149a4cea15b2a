// Gathering a level's definitions: this layer's own, then the game's, the C++ mods' and the Lua mods'.
#pragma once

#include "engine/level/level_state.hpp"

namespace gentity {

/// Stores these Lua mods in `setup`, and builds its definitions. Throws `InputError`.
void load_definitions(LevelSetup& setup, std::vector<LuaMod> lua_mods);

}  // namespace gentity
