// A level in a file of its own: a recording of one moment. `Recording::open` reads it.
#pragma once

#include "replay/recording.hpp"

namespace gentity::replay {

/// Returns the bytes of a file that holds the level.
std::string saved_level(const Level& level, RecordingHeader header);

/// Whether the file begins as a saved level does.
bool is_saved_level(const std::filesystem::path& path);

/// Opens a level with the recording's seed, clock, settings and mods, and the other options as given, to restore a save
/// into. These two throw `InputError`, which names the file.
Level open_level_for(const Recording& recording, const Map& map, LevelOptions options);
void restore_into(Level& level, const Recording& recording, std::string_view save);

}  // namespace gentity::replay
