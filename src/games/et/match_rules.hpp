// W:ET's side of the match API.
#pragma once

#include "gentity/classes.hpp"

namespace gentity::et {

/// Declares the match with its rules and the stock game types.
void declare_game_types(Registry& registry);

/// Warns if `g_gametype` names no game type.
void warn_of_missing_game_type(Level& level);

}  // namespace gentity::et
