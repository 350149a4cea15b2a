// Recordings of the built-in level, for tests to read and to spoil.
#pragma once

#include <gmock/gmock.h>

#include "app/demo.hpp"
#include "app/input_script_player.hpp"
#include "cli/calls.hpp"
#include "gentity/gentity.hpp"
#include "platform/file.hpp"
#include "replay/chunk_file.hpp"
#include "replay/playback.hpp"
#include "support/outside.hpp"

namespace gentity::test {

/// Records the built-in level's round for this long. Returns the hash of each frame, from frame 0.
inline std::vector<std::uint64_t> record_demo(const std::string& path, Time length, replay::RecordOptions options = {},
                                              const LevelOptions& level_options = {}) {
  InputScript script = demo_script();
  script.length = length;
  replay::Recorder recorder(path, std::move(options));
  Level level = open_level(demo_map(), script, recorder.attach(level_options));
  recorder.begin(level);
  std::vector<std::uint64_t> hashes{level.hash()};
  for (InputScriptPlayer player(script); !player.finished(level); hashes.push_back(level.hash())) {
    player.play_frame(level);
    recorder.end_frame();
  }
  recorder.finish();
  return hashes;
}

/// The file's bytes with each chunk as `change` leaves it, and checksums that are right.
inline std::string rewritten(const std::string& path, const std::function<void(replay::Chunk&)>& change) {
  std::string bytes;
  const replay::ChunkFileReader reader(path);
  replay::ChunkFileWriter writer(reader.kind(), [&](std::string_view more) { bytes += more; });
  reader.scan([&](replay::Chunk chunk, std::uint64_t /*offset*/) {
    change(chunk);
    writer.write(chunk);
  });
  return bytes;
}

/// The same for the unpacked bytes of one kind of chunk.
inline std::string rewritten(const std::string& path, replay::ChunkKind kind,
                             const std::function<void(std::string&)>& change) {
  return rewritten(path, [&](replay::Chunk& chunk) {
    if (chunk.kind != kind) return;
    std::string bytes = replay::unpack(chunk.packed, chunk.size);
    change(bytes);
    chunk = replay::pack(kind, chunk.end, bytes);
  });
}

inline std::string with_heading(const std::string& path, const std::function<void(replay::RecordingHeader&)>& change) {
  return rewritten(path, [&](replay::Chunk& chunk) {
    if (chunk.kind != replay::ChunkKind::header) return;
    replay::RecordingHeader header = replay::read_header(replay::unpack(chunk.packed, chunk.size));
    change(header);
    chunk = replay::pack(header, chunk.end);
  });
}

/// Verifies all of it.
inline replay::Playback replayed(replay::Recording recording, replay::PlaybackOptions options = {}) {
  replay::Playback playback(std::move(recording), std::move(options));
  playback.verify();
  while (!playback.difference() && playback.step()) continue;
  return playback;
}

inline auto is_refused_with(const std::string& words) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(words));
}

}  // namespace gentity::test
