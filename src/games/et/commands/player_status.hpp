// What a player is on the server, apart from their play.
#pragma once

#include "games/et/player.hpp"

namespace gentity::et {

/// Limits how often a player does something.
struct Allowance {
  Time full_at{};

  /// Allows `burst` at once, and then one for each `interval`.
  bool take(Time now, int burst, Time interval) {
    const Time after = std::max(full_at, now) + interval;
    if (after > now + burst * interval) return false;
    full_at = after;
    return true;
  }
  void declare(Fields& fields) { fields.state("full_at", full_at); }
};

struct PlayerStatus {
  static constexpr std::string_view part_name = "player_status";

  std::optional<int> preferences;  ///< The bits of the client's `cg_uinfo`.
  std::array<int, skill_count> medals{};
  Time joined_team_at{};
  std::uint64_t ignored = 0;  ///< A bit for each client whose chat the player is not sent.
  int complaints = 0;
  bool wants_scores = false;
  std::optional<Time> scores_sent_at;  ///< When the scoreboard was last sent to a player who only watches.
  Allowance voice_chats;
  Allowance fire_team_commands;
  Allowance give_up_questions;

  void declare(Fields& fields) {
    fields.state("preferences", preferences, "The bits of the client's cg_uinfo.");
    fields.state("medals", medals, "By skill.");
    fields.state("joined_team_at", joined_team_at, "In ms.");
    fields.state("ignored", ignored, "A bit for each client whose chat is not shown.");
    fields.state("complaints", complaints, "How many the player's team mates have filed.");
    fields.state("wants_scores", wants_scores);
    fields.state("scores_sent_at", scores_sent_at);
    fields.state("voice_chats", voice_chats);
    fields.state("fire_team_commands", fire_team_commands);
    fields.state("give_up_questions", give_up_questions);
  }
};

/// A player from a save that lacks the part gets it here.
inline PlayerStatus& status_of(Level& level, Entity player) { return level.add<PlayerStatus>(player); }
/// Defaults for a player who lacks it.
inline const PlayerStatus& status_of(const Level& level, Entity player) {
  static const PlayerStatus untouched;
  const auto* status = level.find<PlayerStatus>(player);
  return status != nullptr ? *status : untouched;
}

}  // namespace gentity::et
