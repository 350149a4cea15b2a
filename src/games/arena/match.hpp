// The state of a match: its type, scores and ranks.
#pragma once

#include "engine/level/client.hpp"
#include "engine/level/match/warm_up.hpp"
#include "games/arena/settings.hpp"
#include "gentity/arena.hpp"
#include "gentity/game_type.hpp"

namespace gentity::arena {

/// A part of the world entity.
struct Match {
  static constexpr std::string_view part_name = "match";

  int type = 0;                      ///< The game type's number.
  std::array<int, 4> team_scores{};  ///< By `Team`.
  std::optional<Time> ended_at;      ///< When a limit was reached. After that nobody is hurt.
  std::optional<Time> intermission_at;
  Vec3 viewpoint;
  Vec3 view_angles;
  std::optional<Time> first_ready_at;
  bool over = false;  ///< The intermission is over too: a server would change the map now.
  int next_death_animation = 0;
  WarmUp warm_up;
  std::optional<Time> round_starts_at;  ///< What clients count down to, and time the round from, in games of rounds.
  bool round_is_live = false;           ///< While it is, the eliminated sort below the rest.

  void declare(Fields& fields);
};

inline Match& match_of(Level& level) { return level.get<Match>(world_entity); }
inline const Match& match_of(const Level& level) { return level.get<Match>(world_entity); }
/// In the warm-up and its countdown nobody scores.
inline bool is_warming_up(const Level& level) { return match_of(level).warm_up.phase != MatchPhase::playing; }
inline bool is_team_game(const Level& level) { return game_type(level).teams; }

/// The indices of the configstrings that the game writes.
namespace configstring {
inline constexpr int music = 2;
inline constexpr int map_title = 3;
inline constexpr int motd = 4;
inline constexpr int warm_up = 5;
inline constexpr int first_score = 6;
inline constexpr int second_score = 7;
inline constexpr int game_version = 20;
inline constexpr int start_time = 21;
inline constexpr int intermission = 22;
inline constexpr int flag_status = 23;
inline constexpr int shader_swaps = 24;
inline constexpr int items = 27;
inline constexpr int players = 544;
inline constexpr int locations = 608;
}  // namespace configstring

/// The name under which a level asks its server for the level time at which clients' clocks read 0.
inline constexpr std::string_view clock_epoch_list = "epoch";

/// Counts the players on a team or, with no team given, all who are not spectating.
int count_players(Level& level, std::optional<Team> team = {});

/// Adds to a player's score, and shows them the points at `origin`, if given. Does nothing for any other entity.
void add_score(Level& level, Entity player, std::optional<Vec3> origin, int points);
/// The same for several players, who are shown nothing. They are ranked once all have their points, so that a tie stays
/// one.
void add_score_to_each(Level& level, std::span<const Entity> players, int points);

/// Recomputes the ranks and checks the limits. Call it after any change of score or team. A `leaver` is disconnecting.
void update_ranks(Level& level, Entity leaver = {});
/// Calls `update_ranks` if a score has changed since it last ran, as when a mod sets one.
void update_ranks_if_scores_changed(Level& level);

}  // namespace gentity::arena
