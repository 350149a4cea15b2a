// The state of a match that neither the round's script nor the settings hold.
#pragma once

#include "engine/level/match/vote.hpp"
#include "engine/level/match/warm_up.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

/// What a restart leads to.
enum class Restart : std::uint8_t {
  into_play,    ///< The countdown is over.
  round_again,  ///< The same round, from its warm-up or countdown.
  next_round,
  new_match,
};

struct Pause {
  Team by = Team::free;  ///< `Team::free` for a referee's pause, which has no time limit.
  int seconds_left = 0;
  bool is_ending = false;  ///< The last seconds are being counted down.

  void declare(Fields& fields) {
    fields.state("by", by);
    fields.state("seconds_left", seconds_left);
    fields.state("is_ending", is_ending);
  }
};

/// What the match knows of one team.
struct TeamStanding {
  bool locked = false;
  int timeouts_taken = 0;

  void declare(Fields& fields) {
    fields.state("locked", locked, "Nobody may join it.");
    fields.state("timeouts_taken", timeouts_taken);
  }
};

/// A part of the world. It lasts from one restart to the next.
struct MatchState {
  static constexpr std::string_view part_name = "et_match";

  bool hosted = false;         ///< A server restarts the level and changes the map. Without one it restarts in place.
  bool sides_swapped = false;  ///< `MatchProgress::sides_swapped` as it holds for the players now.
  WarmUp warm_up;
  bool start_forced = false;  ///< A vote or a referee has begun the countdown, so it needs no ready players.
  std::optional<Restart> restart;
  std::optional<Time> leaving_since;  ///< The server has been asked for another level.
  bool is_over = false;               ///< The intermission has ended, and nothing follows it.
  std::optional<Vote> vote;
  std::optional<Pause> pause;
  std::array<TeamStanding, 2> sides;
  std::vector<std::string> barred;  ///< Who has left with limited lives, by `identity_of`.

  [[nodiscard]] TeamStanding& side(Team team) { return sides[team == Team::blue ? 1 : 0]; }
  [[nodiscard]] const TeamStanding& side(Team team) const { return sides[team == Team::blue ? 1 : 0]; }

  void declare(Fields& fields) {
    fields.state("hosted", hosted);
    fields.state("sides_swapped", sides_swapped);
    fields.state("warm_up", warm_up);
    fields.state("start_forced", start_forced);
    fields.state("restart", restart, "Due at the end of the frame.");
    fields.state("leaving_since", leaving_since, "When the server was asked for another level, in ms.");
    fields.state("is_over", is_over);
    fields.state("vote", vote);
    fields.state("pause", pause);
    fields.state("sides", sides, "The Axis, then the Allies.");
    fields.state("barred", barred);
  }
};

/// A level from a save that lacks the part is in play.
inline MatchState& match_of(Level& level) { return level.add<MatchState>(world_entity); }
inline const MatchState& match_of(const Level& level) {
  static const MatchState in_play;
  const auto* match = level.find<MatchState>(world_entity);
  return match != nullptr ? *match : in_play;
}

}  // namespace gentity::et
