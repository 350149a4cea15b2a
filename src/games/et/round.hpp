// The round: what the script says about it, and how it ends.
#pragma once

#include <cmath>

#include "engine/level/rules.hpp"
#include "gentity/et/match.hpp"
#include "gentity/et/objectives.hpp"

namespace gentity::et {

/// What the script has said about one team.
struct TeamRoundState {
  Time wave_period = 30s;  ///< Read it through `wave_period()`, which applies the server's override.
  std::array<ObjectiveStatus, most_objectives> objectives{};
  std::array<float, 5> charge_factors{1, 1, 1, 1, 1};  ///< Factors on the time to a full charge, by `PlayerClass`.
  bool has_command_post = false;
  std::string main_objective;                ///< The `target` of an objective trigger.
  std::vector<std::string> standing_orders;  ///< Sounds for players who join.

  void declare(Fields& fields);
};

/// The state of the round. It is a part of the world entity.
struct RoundState {
  static constexpr std::string_view part_name = "round";

  float time_limit = 0;  ///< Minutes; 0 is none. Read it with `time_limit`.
  /// The winner if the round ended now. Empty means the Axis; `Team::free` plays on past the time limit.
  std::optional<Team> winner;
  std::optional<Team> defender;
  std::optional<int> objective_count;
  std::array<TeamRoundState, 2> sides;  ///< Axis, Allies.
  bool tanks_can_be_entered = true;
  bool tanks_can_be_left = true;
  bool ended = false;  ///< No damage is dealt once this is set.
  bool intermission = false;
  Time end_time{};
  std::string end_reason;
  std::string exit_reason;  ///< For the server's log. It is cleared once that has been written.
  Time intermission_at{};
  std::optional<Time> set_time_limit;  ///< By stopwatch or a vote. It overrules the script and the settings.
  std::optional<Team> match_winner;    ///< In a match of several rounds, set if this one was the last.

  // Last man standing.
  std::optional<Team> first_blood;
  std::optional<Time> wiped_out_at;  ///< Since when one team has had nobody standing.

  /// Any team but the Allies counts as the Axis.
  [[nodiscard]] TeamRoundState& side(Team team) { return sides[team == allies ? 1 : 0]; }
  [[nodiscard]] const TeamRoundState& side(Team team) const { return sides[team == allies ? 1 : 0]; }
  void declare(Fields& fields);
};

void declare_round(Registry& registry);
/// Call this before the map's entities spawn.
void begin_round(Level& level);

inline RoundState& round_of(Level& level) { return level.get<RoundState>(world_entity); }
inline const RoundState& round_of(const Level& level) { return level.get<RoundState>(world_entity); }

/// "axis", "allies" or "nobody".
std::string_view side_name(Team team);

/// The time between a team's respawn waves: the server's setting if it has one, or else the script's. Never 0.
Time wave_period(const Level& level, Team team);

/// The round's time limit: stopwatch's or a vote's, or else the server's setting, or else the script's. 0 is none.
Time time_limit(const Level& level);

inline float as_minutes(Time time) { return static_cast<float>(static_cast<double>(time.count()) / 60'000); }
inline Time from_minutes(float minutes) { return Time(to_int(std::round(static_cast<double>(minutes) * 60'000))); }

/// Whether the round has lasted its time limit.
bool time_is_up(const Level& level);

void set_time_limit(Level& level, float minutes);

/// The team that has won, or would if the round ended now. `Team::free` for nobody.
inline Team winner_of(const RoundState& round) { return round.winner.value_or(Team::red); }

/// The picture that `wm_announce` has in the clients' list of pop-ups.
inline constexpr int announcement_icon = 13;

/// Shows every player a message, and logs it as `announce`. The speaker may be null.
void announce(Level& level, Entity speaker, std::string_view text, int icon = announcement_icon);

/// Why a round has ended.
struct EndReason {
  std::string_view reported;  ///< For the event log, and `GameOutcome::reason`.
  std::string_view logged;    ///< For the server's log.
};

inline constexpr EndReason time_limit_hit{"time limit", "Timelimit hit."};

/// Ends the round and logs `round_end`. Does nothing if the round is over already.
void end_round(Level& level, Entity by, const EndReason& reason);
/// The same, with this winner. Players' consoles show the logged reason.
void award_round(Level& level, Team winner, const EndReason& reason);
/// Awards the round to the enemies of a team that has nobody left.
void eliminate(Level& level, Team team);

/// Makes whatever set the time limit, or ended the round, the cause of what is logged next.
void resume_round_cause(Level& level);

/// The script's `wm_endround`: tells the game type that the objective is decided.
void report_objective_won(Level& level, Entity by);

}  // namespace gentity::et
