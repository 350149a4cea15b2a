#include "replay/saved_level.hpp"

#include "game/level_state.hpp"
#include "gentity/gentity.hpp"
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

Level open_level_for(const Recording& recording, const Checkpoint& checkpoint, const Map& map, LevelOptions options) {
  const Heading& heading = recording.heading();
  options.seed = heading.seed;
  options.frame_length = heading.frame_length;
  options.start_time = heading.start_time;
  options.settings = heading.settings;
  options.lua_mods = checkpoint.lua_mods.value_or(heading.lua_mods);
  try {
    return open_level(map, options);
  } catch (const InputError& error) {
    recording.refuse(error.what());
  }
}

void restore_into(Level& level, const Recording& recording, const Checkpoint& checkpoint) {
  try {
    level.restore(checkpoint.save);
  } catch (const InputError& error) {
    recording.refuse(error.what());
  }
}

}  // namespace gentity::replay
