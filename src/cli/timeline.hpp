// Picks out of the event log a story that a person can read.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "gentity/level.hpp"

namespace gentity::cli {

/// Its length and its memory are bounded, however long or busy the run.
class Timeline {
 public:
  /// After this many lines, only announcements and the end of a round are told, up to `most_lines`.
  static constexpr std::size_t most_ordinary_lines = 200;
  static constexpr std::size_t most_lines = 400;

  /// Events before this are the map's loading, and are left out. The level must stay where it is.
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
    std::string deed;
    std::size_t more_like_it = 0;
  };
  /// This frame's events of one kind on one class.
  struct Crowd {
    std::size_t count = 0;
    std::size_t last_line = 0;
  };
  struct Habit {
    Time last{};
    int times_told = 0;
  };
  /// An entity's slot and generation, a kind and a text.
  using HabitKey = std::tuple<std::uint32_t, std::uint32_t, std::string, std::string>;

  [[nodiscard]] bool is_noise(const LogEvent& event) const;
  bool is_repeat(const LogEvent& event);
  bool joins_a_crowd(const LogEvent& event);
  void tell(const LogEvent& event);
  void tell_replies();

  const Level* level_ = nullptr;
  std::size_t told_ = 0;
  std::size_t left_out_ = 0;
  std::uint64_t last_shot_or_death_ = 0;
  std::map<HabitKey, Habit> habits_;

  // Of the present frame.
  std::vector<Line> lines_;
  std::map<std::pair<std::string, std::string>, Crowd> crowds_;
  std::map<int, Line> typists_;  ///< By client: those who have typed a command.
};

}  // namespace gentity::cli
