// The timeline that `gentity run` prints: the events that matter to a reader, without noise and repeats.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "gentity/level.hpp"
#include "replay/recorded_event.hpp"

namespace gentity::cli {

/// Its length and its memory are bounded, however long or busy the run.
class TimelinePrinter {
 public:
  /// After this many lines, only announcements and the end of a round are printed, up to `most_lines`.
  static constexpr std::size_t most_ordinary_lines = 200;
  static constexpr std::size_t most_lines = 400;

  /// Starts the timeline. Earlier events belong to the map's loading, and are left out. The level must not be moved.
  void follow(const Level& level) { level_ = &level; }

  void add(const LogEvent& event);

  /// The lines of the frame that has just ended.
  std::string end_frame();

  /// Says how much was left out, if anything was.
  [[nodiscard]] std::string closing() const;

 private:
  struct Line {
    Time time{};
    std::string subject;
    std::string action;
    std::size_t more_like_it = 0;
  };
  /// This frame's events of one kind on one class.
  struct SimilarEvents {
    std::size_t count = 0;
    std::size_t last_line = 0;
  };
  struct RepeatCount {
    Time last{};
    int times_printed = 0;
  };

  [[nodiscard]] bool is_noise(const LogEvent& event) const;
  bool is_repeat(const LogEvent& event);
  bool merge_into_group(const LogEvent& event);
  void add_line(const LogEvent& event);
  void add_replies();

  const Level* level_ = nullptr;
  std::size_t printed_ = 0;
  std::size_t left_out_ = 0;
  std::uint64_t last_shot_or_death_ = 0;
  std::map<replay::EventKey, RepeatCount> repeats_;

  // These three are cleared after each frame.
  std::vector<Line> lines_;
  std::map<std::pair<std::string, std::string>, SimilarEvents> groups_;
  std::map<int, Line> typed_commands_;  ///< The line of each client's latest typed command.
};

}  // namespace gentity::cli
