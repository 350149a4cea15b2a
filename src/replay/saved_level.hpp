// A level in a file of its own: a recording of one moment. `Recording::open` reads it.
#pragma once

#include "replay/checkpoint.hpp"
#include "replay/recording.hpp"

namespace gentity::replay {

/// The bytes of the file.
std::string saved_level(const Level& level, Heading heading);

/// Opens a level with the recording's seed, clock, settings and mods, and the other options as given, for
/// `restore_into`. These two throw `InputError`, which names the file.
Level open_level_for(const Recording& recording, const Checkpoint& checkpoint, const Map& map, LevelOptions options);
void restore_into(Level& level, const Recording& recording, const Checkpoint& checkpoint);

}  // namespace gentity::replay
