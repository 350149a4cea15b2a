// The match, in either game: team scores, its limits, its end, and its rounds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gentity/player_state.hpp"

namespace gentity {

class Level;

enum class MatchPhase : std::uint8_t {
  warm_up,    ///< The match waits for players, or for them to be ready.
  countdown,  ///< Play begins when it ends, with a restart.
  playing,
  intermission,
};

MatchPhase match_phase(const Level& level);

/// The score of the red or the blue team. These throw `CallError` for any other team, and the two that change a score
/// throw it in a game type without teams. Ranks and limits take a change into account by the end of the frame.
int team_score(const Level& level, Team team);
void set_team_score(Level& level, Team team, int score);
/// In the arena game the announcer reports a gain, from `origin`: the team scores, takes the lead or draws level.
void add_team_score(Level& level, Team team, int points = 1, Vec3 origin = {});

/// The players who are not spectating, highest score first.
std::vector<Entity> ranked_players(const Level& level);

/// Who has won, and why. With neither a team nor a player, it is a draw.
struct Decision {
  Team team = Team::free;
  Entity player;
  std::string reason;   ///< For the logs and reports.
  std::string message;  ///< What players read. By default the winner and the reason.
};

/// How a match was decided.
struct GameOutcome {
  std::string winner;  ///< A team, a player's name or "nobody".
  std::string reason;
  Time time{};
};

/// The leader, if the time is up or the game type's score limit is reached. A tie plays on, and no score ends a match
/// of fewer than two players.
std::optional<Decision> check_limits(const Level& level);
/// The value of the game type's `limit`; 0 if there is none.
int score_limit(const Level& level);

/// Ends the match: nobody is hurt any more, and the intermission follows. Returns false if it has ended already. Throws
/// `CallError` for a winner who is not in the match.
bool end_match(Level& level, const Decision& decision);
/// Nothing until the match has ended. In W:ET's stopwatch and last man standing, that takes several rounds.
std::optional<GameOutcome> match_outcome(const Level& level);

/// Begins the next round, at the end of the first frame that is `delay` from now. Every entity but the players is
/// removed, the map's entities spawn anew, and all who play begin a new life. Scores, teams and the state of mods stay.
/// Returns false if the match has ended, or a restart is under way already.
bool restart_round(Level& level, Time delay = 0ms);
/// Whether `restart_round` has been called, and the new round has not yet begun.
bool is_restarting(const Level& level);
/// Counts from 1.
int round_number(const Level& level);
/// The level times at which the match and its present round began.
Time match_start(const Level& level);
Time round_start(const Level& level);

namespace hook {
/// A round has begun with a restart within the level. The entities that a mod spawned earlier are gone.
struct RoundStart {
  static constexpr std::string_view hook_name = "round_start";

  int number = 0;
};
}  // namespace hook

}  // namespace gentity
