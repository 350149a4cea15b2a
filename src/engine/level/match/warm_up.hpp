// The wait for players and the countdown that come before a match, in either game.
#pragma once

#include "gentity/fields.hpp"
#include "gentity/match.hpp"

namespace gentity {

struct WarmUp {
  enum class Step : std::uint8_t { none, countdown_begun, countdown_stopped, countdown_over };

  MatchPhase phase = MatchPhase::playing;  ///< Never the intermission.
  Time countdown_ends{};

  void begin_countdown(Time end) {
    phase = MatchPhase::countdown;
    countdown_ends = end;
  }

  /// Call this once a frame. The game says whether it has the players that it needs. After `countdown_over` it
  /// restarts into play.
  Step advance(Time now, bool has_quorum, Time countdown_length) {
    if (phase == MatchPhase::warm_up && has_quorum) {
      begin_countdown(now + countdown_length);
      return Step::countdown_begun;
    }
    if (phase != MatchPhase::countdown) return Step::none;
    if (has_quorum) return now > countdown_ends ? Step::countdown_over : Step::none;
    phase = MatchPhase::warm_up;
    return Step::countdown_stopped;
  }

  void declare(Fields& fields) {
    fields.state("phase", phase, "0 warm-up, 1 countdown, 2 playing.");
    fields.state("countdown_ends", countdown_ends, "In ms.");
  }
};

}  // namespace gentity
