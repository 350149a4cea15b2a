// What each bot was doing at each frame. A recording has only the bots' commands, so this is kept beside it.
#pragma once

#include <deque>
#include <map>

#include "bots/bots.hpp"

namespace gentity::inspector {

class BotHistory {
 public:
  /// Notes what has changed in the frame that the level has just played.
  void add(const Level& level, const bots::Bots& bots);
  /// Removes the notes that are later than this frame, and returns them.
  BotHistory drop_after(std::int64_t frame);
  /// Undoes `drop_after`.
  void replace_after(std::int64_t frame, BotHistory future);

  [[nodiscard]] bool empty() const { return notes_.empty(); }
  /// The reply of `/api/bots` for the level's present frame.
  [[nodiscard]] std::string document(const Level& level) const;

 private:
  struct Note {
    std::int64_t frame = 0;
    Time since{};  ///< When the bot began to do this.
    bots::BotStatus status;
    std::vector<Vec3> route;
  };

  std::map<int, std::deque<Note>> notes_;  ///< By client, in the order of their frames.
};

}  // namespace gentity::inspector
