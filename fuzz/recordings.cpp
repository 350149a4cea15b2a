// Recordings. Packing and checksums would stop every change, so an input is one chunk, unpacked, which takes the place
// of its like in a sound recording: the chunk's number, where it ends, and its bytes. A number past the last chunk
// makes the rest of the input the whole file.
#include "fuzz/invariants.hpp"
#include "fuzz/target.hpp"
#include "gentity/gentity.hpp"
#include "replay/causes.hpp"
#include "replay/chunk_file.hpp"
#include "replay/playback.hpp"
#include "support/map_text.hpp"
#include "support/outside.hpp"

namespace gentity::fuzz {
namespace {

using replay::Chunk;
using replay::RecordingPosition;

/// Every kind of input but a mod, which has its own language.
void play(Level& level, replay::Recorder& recorder) {
  const auto frames = [&](int count) {
    for (int frame = 0; frame < count; ++frame) {
      const Command keys{.time = level.next_frame_time(), .angles = {9, 900, 0}, .buttons = 1, .forward = 127};
      level.apply(input::Move{0, keys});
      level.frame();
      recorder.end_frame();
    }
  };
  const auto apply = [&](std::initializer_list<Input> inputs) {
    for (const Input& input : inputs) level.apply(input);
  };
  apply({input::Join{.name = "Ann"}, input::Join{.client = 1}, input::Place{0, {0, 0, 30}}, input::Give{0, "rocket", 5},
         input::Condition{0, 200, 50, true}, input::Set{"g_gravity", "400"}, input::UserInfo{1, {{"name", "Bob"}}}});
  frames(6);
  const Entity door = level.named("door").at(0);
  apply({input::Fire{0, "grenade", {0, 0, 90}, {1, 0, 0}, {}, 300ms}, input::Use{door, level.player(0)},
         input::Spawn{{{"classname", "item_quad"}}}, input::Damage{level.player(1), 500}, input::Pause{true},
         input::Pause{false}, input::ClientCommand{0, "say hello"}});
  frames(3);
  apply({input::Remove{door}, input::Leave{1}});
  frames(3);
}

void record(const std::string& path) {
  const std::string source =
      test::MapText().add("func_door", {{"targetname", "door"}}, Bounds{{99, 0, 0}, {120, 64, 64}}).text();
  const Map map = Map::from_source(source, "a.map", GameKind::arena);
  replay::Recorder recorder(path, {.origin = {.source = source}, .save_interval = 2s});
  Level level = open_level(map, recorder.attach({.frame_length = 200ms}));
  recorder.begin(level);
  play(level, recorder);
  recorder.finish();
}

std::string with_chunk_replaced(std::span<const Chunk> chunks, std::size_t number, std::string_view bytes) {
  std::string file;
  replay::ChunkFileWriter writer(replay::FileKind::recording, [&](std::string_view more) { file += more; });
  RecordingPosition end;
  bytes.copy(reinterpret_cast<char*>(&end), sizeof(end));
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    writer.write(i == number ? replay::pack(chunks[i].kind, end, bytes.substr(sizeof(end))) : chunks[i]);
  }
  return file;
}

void use(const replay::Recording& recording) {
  constexpr int most_frames = 30;
  recording.for_each_event([](const replay::RecordedEvent& /*event*/) { return true; });
  std::ignore = chain_of_causes(recording, recording.last().events);
  std::ignore = recording.frame_at(1500ms);
  // Without its source, a map is looked for among the files of the machine.
  if (recording.header().map.source.empty()) return;

  replay::Playback playback(recording);
  playback.verify();
  for (int frame = 0; frame < most_frames && !playback.at_end(); ++frame) playback.step();
  playback.seek(playback.frame() - 1);
  Level& level = playback.take_over();
  level.frame();
  playback.end_frame();
  check_invariants(level);
}

}  // namespace

Target recording_target() {
  const auto folder = std::make_shared<const test::ScratchFolder>();
  record(folder->file("sound"));
  std::vector<Chunk> chunks;
  replay::ChunkFileReader(folder->file("sound")).scan([&](Chunk chunk, auto) { chunks.push_back(std::move(chunk)); });

  Target target{[folder, chunks](std::string_view bytes) {
    if (bytes.size() < 1 + sizeof(RecordingPosition)) return;
    const std::size_t number = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    const std::string file = number < chunks.size() ? with_chunk_replaced(chunks, number, bytes) : std::string(bytes);
    use(replay::Recording::open(folder->write("changed", file)));
  }};
  for (const Chunk& chunk : chunks) {
    std::string seed(1, static_cast<char>(target.seeds.size()));
    seed.append(reinterpret_cast<const char*>(&chunk.end), sizeof(chunk.end));
    target.seeds.push_back(seed + replay::unpack(chunk.packed, chunk.size));
  }
  target.seeds.push_back('\xFF' + folder->read("sound"));
  return target;
}

}  // namespace gentity::fuzz
