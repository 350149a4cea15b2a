// What a level keeps about its match. The world gets each part when it is first needed.
#pragma once

#include "gentity/level.hpp"
#include "gentity/match.hpp"

namespace gentity {

/// The game type and the team scores, for a game that does not keep them itself.
struct MatchScores {
  static constexpr std::string_view part_name = "match_scores";

  std::optional<int> game_type;
  int red = 0;
  int blue = 0;

  void declare(Fields& fields) {
    fields.state("game_type", game_type);
    fields.state("red", red);
    fields.state("blue", blue);
  }
};

/// The winner is stored because scores change as players leave.
struct MatchOutcome : GameOutcome {
  static constexpr std::string_view part_name = "match_outcome";

  void declare(Fields& fields) {
    fields.state("winner", winner);
    fields.state("reason", reason);
    fields.state("time", time);
  }
};

struct MatchRounds {
  static constexpr std::string_view part_name = "match_rounds";

  int number = 1;
  std::optional<Time> started_at;
  std::optional<Time> restart_at;
  std::optional<Time> respawn_at;  ///< Set while the map's new entities set themselves up.

  void declare(Fields& fields) {
    fields.state("number", number);
    fields.state("started_at", started_at);
    fields.state("restart_at", restart_at, "When the map's entities will spawn anew.");
    fields.state("respawn_at", respawn_at, "When the players will follow them.");
  }
};

/// The value of a numeric setting that the game or a mod declares; nothing if there is no such setting.
std::optional<int> numeric_setting(const Level& level, std::string_view name);

/// Takes the restart of a round its next step, if that is due.
void continue_restart(Level& level);

}  // namespace gentity
