// The settings of a W:ET match, under the names that ET: Legacy's operators know.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// Whom players can hurt before play begins.
enum class WarmUpDamage : std::uint8_t { nobody, enemies, anyone };

struct MatchSettings {
  static constexpr std::string_view part_name = "match_settings";

  int game_type = 2;  ///< Only for the server's list of settings. Read `game_type(level)`.
  int max_clients = 20;
  bool antilag = true;

  bool waits_for_ready = false;
  int countdown_seconds = 0;
  int least_players = 4;
  int ready_percent = 100;
  int warm_up_damage = static_cast<int>(WarmUpDamage::enemies);
  int intermission_seconds = 60;
  int intermission_ready_percent = 100;

  bool mutes_spectators = false;
  bool forbids_team_commands = true;
  int timeouts = 3;
  int timeout_seconds = 180;

  int lives = 0;
  int axis_lives = 0;
  int allied_lives = 0;
  int penalty_waves = 0;
  bool bars_returning_players = true;

  bool stopwatch_swaps_twice = false;
  int lms_rounds = 3;
  int lms_matches = 2;
  int maps_on_ballot = 6;
  int least_map_age = 3;
  int map_vote_flags = 0;
  std::string excluded_maps;

  void declare(Fields& fields);
};

/// What a match hands on from one round or map to the next. It enters a level as settings, so that a recording has it.
struct MatchProgress {
  static constexpr std::string_view part_name = "match_progress";

  std::string comes_from;  ///< The game type and the map of the level that handed this on.
  bool starts_in_play = false;
  bool sides_swapped = false;   ///< Flips whenever all players change sides.
  int round = 0;                ///< From 0. It counts on as an intermission begins.
  float next_time_limit = 0;    ///< Minutes.
  float voted_time_limit = -1;  ///< Minutes, for the play that follows this warm-up; -1 if none was voted for.
  int match = 0;                ///< How many matches of last man standing this map has had.
  int axis_wins = 0;
  int allied_wins = 0;
  std::string campaign;
  int campaign_map = 0;
  int campaign_length = 0;
  std::string axis_experience;  ///< Seven numbers for each earlier map of the campaign.
  std::string allied_experience;
  std::string map_history;  ///< Names between spaces, the latest last.

  [[nodiscard]] int& wins_of(Team team) { return team == Team::blue ? allied_wins : axis_wins; }
  void declare(Fields& fields);
};

inline const MatchSettings& match_settings(const Level& level) { return level.get<MatchSettings>(world_entity); }
inline int client_slots(const Level& level) { return std::clamp(match_settings(level).max_clients, 1, max_clients); }
inline bool spectators_are_muted(const Level& level) { return match_settings(level).mutes_spectators; }

inline MatchProgress& progress_of(Level& level) { return level.get<MatchProgress>(world_entity); }
inline const MatchProgress& progress_of(const Level& level) { return level.get<MatchProgress>(world_entity); }

}  // namespace gentity::et
