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

  /// For the `LevelOptions` of one level after another. The inspector must outlast those levels.
  [[nodiscard]] EventLog event_log();
  [[nodiscard]] InputLog input_log();
  /// Once a level has been opened, before its first frame.
  void begin_level(const Level& level);
  /// After each frame, with the time that it took. Answers the questions that are waiting. Pokes reach the level here,
  /// through `Level::apply`, so its input log hears of them; they never join or remove a player.
  void after_frame(Level& level, std::chrono::nanoseconds cost);

 private:
  class Subject;
  std::unique_ptr<Subject> subject_;
};

}  // namespace gentity::inspector
