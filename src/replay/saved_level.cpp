#include "replay/saved_level.hpp"

#include "engine/level/level_access.hpp"
#include "gentity/gentity.hpp"
#include "replay/checkpoint.hpp"
#include "replay/chunk_file.hpp"

namespace gentity::replay {

std::string saved_level(const Level& level, RecordingHeader header) {
  const RecordingPosition position{clock_of(level).frames, level.now()};
  const Checkpoint checkpoint{.save = level.save()};
  header.has_events = false;
  std::string bytes;
  ChunkFileWriter writer(FileKind::saved_level, [&](std::string_view more) { bytes += more; });
  writer.write(pack(std::move(header), position));
  writer.write(pack(checkpoint, position));
  writer.write(pack_end(checkpoint.hash(), position));
  return bytes;
}

bool is_saved_level(const std::filesystem::path& path) { return kind_of_file(path) == FileKind::saved_level; }

Level open_level_for(const Recording& recording, const Map& map, LevelOptions options) {
  const RecordingHeader& header = recording.header();
  options.seed = header.seed;
  options.frame_length = header.frame_length;
  options.start_time = header.start_time;
  options.settings = header.settings;
  options.lua_mods = header.lua_mods;
  // The mods start here only to be restored, so nothing of that may last.
  options.storage = nullptr;
  try {
    return open_level(map, options);
  } catch (const InputError& error) {
    recording.refuse(error.what());
  }
}

void restore_into(Level& level, const Recording& recording, std::string_view save) {
  try {
    level.restore_with_mods(save);
  } catch (const InputError& error) {
    recording.refuse(error.what());
  }
}

}  // namespace gentity::replay
