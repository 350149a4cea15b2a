// Notes when each objective of a match is first built, destroyed, taken or delivered.
#pragma once

#include "gentity/level.hpp"
#include "tools/playtest/results.hpp"

namespace gentity::playtest {

/// A match keeps no more than this many, since a script may announce ever new texts.
inline constexpr std::size_t most_milestones = 200;

class MilestoneLog {
 public:
  /// Does nothing if the name is there already.
  void add(std::string_view name, Time time, bool is_announcement = false);
  /// Takes an event of a W:ET level while it is being logged.
  void add(const Level& level, const LogEvent& event);

  [[nodiscard]] const std::vector<Milestone>& milestones() const { return milestones_; }

 private:
  std::vector<Milestone> milestones_;
};

/// Such as "red flag" for a `team_CTF_redflag`.
std::string team_item_name(const Level& level, Entity item);

/// A text of the game as it is kept in results: in UTF-8, without colour codes, and on one line.
std::string plain_text(std::string_view text);

}  // namespace gentity::playtest
