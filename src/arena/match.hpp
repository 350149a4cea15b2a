// The state of a match: its type, scores and ranks.
#pragma once

#include "arena/settings.hpp"
#include "game/client.hpp"

namespace gentity::arena {

/// On the world.
struct Match {
  static constexpr std::string_view part_name = "match";

  GameType type = GameType::free_for_all;
  std::array<int, 4> team_scores{};  ///< By `Team`.
  std::optional<Time> ended_at;      ///< From then on nobody is hurt.
  std::optional<Time> intermission_at;
  Vec3 viewpoint;
  Vec3 view_angles;
  std::optional<Time> first_ready_at;
  bool over = false;  ///< The intermission is over too: a server would change the map now.
  int next_death_animation = 0;

  void declare(Fields& fields);
};

inline Match& match_of(Level& level) { return level.get<Match>(world_entity); }
inline const Match& match_of(const Level& level) { return level.get<Match>(world_entity); }
inline GameType game_type(const Level& level) { return match_of(level).type; }
inline bool is_team_game(const Level& level) { return game_type(level) != GameType::free_for_all; }

inline int team_score(const Level& level, Team team) { return match_of(level).team_scores.at(static_cast<int>(team)); }

/// The indices of the configstrings that the game writes.
namespace configstring {
inline constexpr int music = 2;
inline constexpr int map_title = 3;
inline constexpr int motd = 4;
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

/// The parameters of `Event::global_team_sound`.
enum class TeamSound : std::uint8_t {
  red_captured,
  blue_captured,
  blue_flag_returned,
  red_flag_returned,
  blue_flag_taken,
  red_flag_taken,
  red_scored = 8,
  blue_scored,
  red_took_lead,
  blue_took_lead,
  teams_tied,
  kamikaze,
};

void play_team_sound(Level& level, Vec3 origin, TeamSound sound);

/// Players on this team; with none given, all who are not spectating.
int count_players(Level& level, std::optional<Team> team = {});

/// Those who play, best first.
std::vector<Client*> leaders(Level& level);

/// Shows the points at `origin` to that player. Does nothing for anything but a player.
void add_score(Level& level, Entity player, Vec3 origin, int points);
void add_team_score(Level& level, Team team, Vec3 origin);

/// After any change of score or team.
void update_ranks(Level& level);

}  // namespace gentity::arena
