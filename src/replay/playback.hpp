// A level that can be put at any frame of its history, and played on from there with new inputs.
//
//   Playback playback(Recording::open(path), {.search = {map, data_folders}});  // a file, or...
//   Playback playback(map, level_options);                                      // ...a new history in memory
//   playback.seek(1200);
//   Level& level = playback.take_over();  // drops what came after frame 1200
//   level.apply(poke);
//   level.frame();
//   playback.end_frame();
#pragma once

#include "replay/recorder.hpp"
#include "replay/recording.hpp"

namespace gentity::replay {

struct PlaybackOptions {
  MapSearchPaths search;
  std::vector<Mod> mods;  ///< Those written in C++, which no recording can hold.
  /// Sees the events of `step`, and of play after `take_over`, with the ids that the recording has. A `seek` logs
  /// nothing.
  EventLog event_log;
  bool sleep = true;
  /// Past this many bytes, a recording in memory drops its oldest part.
  std::size_t most_memory = std::size_t{512} << 20;
  /// The map that the recording was made on, with its script and edits. With it, none is searched for.
  std::optional<Map> map;
};

/// Where playing a recording first led to something other than what was recorded.
struct Desync {
  std::int64_t frame = 0;  ///< The first frame that is known to differ.
  Time time{};
  std::int64_t last_equal_frame = 0;  ///< The latest frame whose whole state is known to be equal.
  std::string what;
};

/// Every member that reads the recording may throw `InputError`.
class Playback {
 public:
  /// Finds the recording's map, and seeks to its first frame.
  explicit Playback(Recording recording, PlaybackOptions options = {});
  /// Opens a level and takes it over. It uses the `mods`, `event_log` and `sleep` of the level's options.
  Playback(const Map& map, const LevelOptions& level, RecordOptions record = {},
           std::size_t most_memory = PlaybackOptions().most_memory);
  ~Playback();
  Playback(Playback&& other) noexcept;
  Playback& operator=(Playback&& other) noexcept;

  /// Always the same object, though a seek ends all references into it. Handles stay good for the frames they lived in.
  [[nodiscard]] const Level& level() const;
  [[nodiscard]] std::int64_t frame() const;
  [[nodiscard]] bool at_end() const;
  /// The recording up to the latest input and event. Each call after new play closes a chunk, so do not call it for
  /// every input.
  [[nodiscard]] const Recording& recording();
  /// A copy of the recording for writing to a file, with the final hash if the level is taken over.
  [[nodiscard]] Recording finished_recording();
  /// The same as `recording().first()` and `last()`, at no cost.
  [[nodiscard]] RecordingPosition first() const;
  [[nodiscard]] RecordingPosition last() const;
  [[nodiscard]] const MapOrigin& origin() const;

  /// Goes to the nearest recorded frame, by playing from the save before it. At the last frame, the inputs after it are
  /// played too. In a recording that is not `verifiable`, the frames between two saves may differ from the original's.
  void seek(std::int64_t frame);
  /// Plays the next recorded frame. Returns false at the end.
  bool step();
  /// Makes `step` compare each frame with the recorded hashes.
  void verify(bool on = true);
  [[nodiscard]] const std::optional<Desync>& difference() const;

  /// Drops all that comes after the present frame, and records what is done to the level, until the next `seek` to
  /// another frame. At the end of the history it drops nothing, so it may be called before every input.
  Level& take_over();
  /// Call it after each `Level::frame` of a level that is taken over, before any other input.
  void end_frame();
  /// Undoes a `take_over`: goes back to a copy of what `recording` gave earlier, and seeks to that frame of it.
  void revert(Recording earlier, std::int64_t frame);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace gentity::replay
