// W:ET's side of the match API.
#pragma once

#include "gentity/classes.hpp"

namespace gentity::et {

/// Declares the match rules and the objective game type.
void declare_game_types(Registry& registry);

/// Warns if `g_gametype` names a stock type that gentity lacks.
void warn_of_missing_game_type(Level& level);

}  // namespace gentity::et
