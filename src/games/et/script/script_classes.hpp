// The small classes that exist only for scripts.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// The script name of a map's `script_multiplayer`.
inline constexpr std::string_view manager_name = "game_manager";

/// Declares script_multiplayer, target_script_trigger and func_fakebrush.
void declare_script_classes(Registry& registry);

}  // namespace gentity::et
