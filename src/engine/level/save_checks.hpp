// A checksum shows that a save is as it was written, not that gentity wrote it. These checks refuse values that no
// level could have saved, and that would break the frame or the indices. Each throws `InputError`.
#pragma once

#include "engine/level/level_state.hpp"

namespace gentity {

void check_saved_clock(const LevelClock& clock, const Rules& rules);

/// Call it before the entity is added to the level's indices.
void check_saved_entity(const LevelState& state, Entity entity);

}  // namespace gentity
