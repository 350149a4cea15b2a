// The inspector of a level that something else runs, such as a server.
#pragma once

#include <memory>
#include <string>

#include "gentity/level.hpp"

namespace gentity::inspector {

inline constexpr int default_port = 27970;

struct LiveOptions {
  int port = default_port;   ///< On loopback; 0 picks a free one.
  bool allow_pokes = false;  ///< Without this the page only reads.
};

/// Browsers are served on threads of its own. Call every member on the thread that runs the level: none of them waits
/// for a browser, and none keeps a reference to the level.
class LiveInspector {
 public:
  /// Starts to listen. Throws `InputError` if the port is taken.
  explicit LiveInspector(const LiveOptions& options);
  ~LiveInspector();
  LiveInspector(const LiveInspector&) = delete;
  LiveInspector& operator=(const LiveInspector&) = delete;

  /// "http://127.0.0.1:27970/"
  [[nodiscard]] std::string url() const;

  /// Observers for the `LevelOptions` of each level in turn. The inspector must outlast those levels.
  [[nodiscard]] EventLog event_log();
  [[nodiscard]] InputLog input_log();
  /// Call it once a level has been opened, before its first frame.
  void begin_level(const Level& level);
  /// Call it after each frame, with the time that the frame took. It answers the waiting requests. Pokes reach the
  /// level here, through `Level::apply`, so its input log gets them; they never join or remove a player.
  void after_frame(Level& level, std::chrono::nanoseconds cost);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace gentity::inspector
