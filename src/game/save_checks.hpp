// A checksum shows that a save is as it was written, not that gentity wrote it. These refuse what the frame and the
// indices rely on and no level could have saved. Each throws `InputError`.
#pragma once

#include "game/level_state.hpp"

namespace gentity {

void check_saved_clock(const Clock& clock, const Rules& rules);

/// Before the entity is indexed.
void check_saved_entity(const LevelState& state, Entity entity);

}  // namespace gentity
