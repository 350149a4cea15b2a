// How a match starts again. A server replaces the level, and without one it happens within the level.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

struct RestartRequest {
  Time delay{};
  bool into_play = false;  ///< The new match skips its warm-up.
};

void declare_restart(Registry& registry);

/// Returns false if a restart is under way. One with no delay still takes the place of one that has time to run.
bool request_restart(Level& level, RestartRequest request);
/// Whether the time for a restart has come, so that this match has no further step to take.
bool is_restart_due(const Level& level);
bool restarts_into_play(const Level& level);
/// When the latest restart within the level happened.
std::optional<Time> restarted_at(const Level& level);

/// Call this last in each frame. Returns true if the caller is to restart the match within the level now.
bool take_due_restart(Level& level);

}  // namespace gentity::arena
