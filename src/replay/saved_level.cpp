#include "replay/saved_level.hpp"

#include "game/level_state.hpp"
#include "gentity/gentity.hpp"
#include "replay/checkpoint.hpp"
#include "replay/chunk_file.hpp"

namespace gentity::replay {

std::string saved_level(const Level& level, Heading heading) {
  const Position position{clock_of(level).frames, level.now()};
  const Checkpoint checkpoint{.save = level.save()};
  heading.has_events = false;
  std::string bytes;
  ChunkWriter writer(FileKind::saved_level, [&](std::string_view more) { bytes += more; });
  writer.write(pack(std::move(heading), position));
  writer.write(pack(checkpoint, position));
  writer.write(pack_end(checkpoint.hash(), position));
  return bytes;
}

bool is_saved_level(const std::filesystem::path& path) { return kind_of_file(path) == FileKind::saved_level; }

Level open_level_for(const Recording& recording, const Map& map, LevelOptions options) {
  const Heading& heading = recording.heading();
  options.seed = heading.seed;
  options.frame_length = heading.frame_length;
  options.start_time = heading.start_time;
  options.settings = heading.settings;
  options.lua_mods = heading.lua_mods;
  try {
    return open_level(map, options);
  } catch (const InputError& error) {
    recording.refuse(error.what());
  }
}

void restore_into(Level& level, const Recording& recording, std::string_view save) {
  try {
    level.restore(save);
  } catch (const InputError& error) {
    recording.refuse(error.what());
  }
}

}  // namespace gentity::replay
