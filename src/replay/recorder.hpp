// Records a level into a file that grows as it plays:
//
//   Recorder recorder(path, {.origin = {map_argument, data_folders}});
//   Level level = open_level(map, recorder.attach(options));
//   recorder.begin(level);
//   while (playing) {
//     level.apply(input);
//     level.frame();
//     recorder.end_frame();
//   }
//   recorder.finish();
#pragma once

#include <filesystem>
#include <memory>

#include "replay/header.hpp"

namespace gentity::replay {

struct RecordOptions {
  MapOrigin origin;
  bool events = true;  ///< Without events a recording is smaller and cheaper to make, but `why` cannot use it.
  /// Level time between saves, which bounds the work of a seek. By default 5 s, and 1 s more for each 10,000 entities.
  std::optional<Time> save_interval;
  /// Frames between hashes of the whole level. By default 1, and 1 more for each 200 entities or 25 players.
  std::optional<int> hash_interval;
  std::vector<KeyValue> notes;
};

/// Its memory does not grow with the length of the game.
///
/// An earlier file of the same name is safe until `finish`: from `begin` on it is kept as NAME.earlier, and stays there
/// if the process is killed. A recorder that ends unfinished, as after a full disk, puts it back, and leaves what it
/// has recorded as NAME.partial.
class Recorder {
 public:
  /// Throws `InputError` if the file cannot be written.
  explicit Recorder(const std::filesystem::path& path, RecordOptions options = {});
  ~Recorder();
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  /// Adds the recorder's observers to those that the options have. The level may outlive the recorder.
  [[nodiscard]] LevelOptions attach(LevelOptions options);

  // These three throw `InputError` if the disk is full. The recorder then does no more, and the level can go on.

  /// Call it before the first input, on a level that is new or has just been restored. The level must not be moved
  /// afterwards.
  void begin(Level& level);
  /// Call it after each `Level::frame`, before any other input. Each second of level time goes to the file as it ends.
  void end_frame();
  void finish();

  /// Removes what has been recorded, and puts an earlier file back.
  void discard();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace gentity::replay
