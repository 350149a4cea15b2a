// Diagnostics about a map's entry for which no entity exists.
#pragma once

#include "game/level_state.hpp"

namespace gentity {

/// False once the level has kept as many as it will.
bool has_room_for_diagnostics(const LevelState& state);

/// As `Level::warn`, about the entry at this position in the map's entity list.
void warn_at(Level& level, int position, std::string_view rule, std::string message);

}  // namespace gentity
