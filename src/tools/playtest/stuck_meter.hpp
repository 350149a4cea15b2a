// Measures how long one bot is stuck: with no excuse, and within 64 units of one place, for 5 s or more.
#pragma once

#include <deque>
#include <optional>

#include "tools/playtest/results.hpp"

namespace gentity::playtest {

inline constexpr float stuck_radius = 64;
inline constexpr Time stuck_time = 5s;

/// Why a frame cannot count as stuck.
enum class Excuse : std::uint8_t { none, dead, not_free, fighting, working, guarding };

struct StuckSpell {
  Vec3 origin;
  Time began{};
  Time length{};
};

/// A frame is stuck if it lies in any 5 s that have no excuse, and in which the bot stays within the radius of where it
/// was at their start. So the first 5 s of a spell count too.
class StuckMeter {
 public:
  /// Takes the frame of this `length` that ended at `now`.
  void add(Time now, Time length, Vec3 origin, Excuse excuse);
  /// Counts the frames that are still undecided. Call it whenever the bot stops playing.
  void flush();

  [[nodiscard]] const BotTime& time() const { return time_; }
  /// In order. The last one may still grow.
  [[nodiscard]] const std::vector<StuckSpell>& spells() const { return spells_; }

 private:
  struct Sample {
    Time now{};
    Time length{};
    Vec3 origin;
    Excuse excuse = Excuse::none;
    bool is_still = false;
    bool is_stuck = false;
  };

  void mark_window();
  void count_stuck(Sample& sample);
  void count_oldest();

  std::deque<Sample> window_;
  BotTime time_;
  std::vector<StuckSpell> spells_;
};

}  // namespace gentity::playtest
