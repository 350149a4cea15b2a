// Applies a poke, and finds out whether it did anything.
#pragma once

#include "tools/inspector/frame_history.hpp"
#include "tools/inspector/poke.hpp"

namespace gentity::inspector {

/// Applies the plan, and marks the poke in the history, which must be receiving the level's events. Returns a sentence
/// on why the poke had no effect, or nothing if it had one. Throws `InputError` if the game refuses it.
std::string apply_poke(const PokePlan& plan, Level& level, FrameHistory& history);

}  // namespace gentity::inspector
