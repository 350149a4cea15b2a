// The configstrings that tell clients of the match: its settings, clocks, state and vote.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_shown_match(Registry& registry);

/// Brings the configstrings up to date. Configstring 0 gets the game's share of the serverinfo.
void show_match(Level& level);

}  // namespace gentity::et
