// Fire teams: groups of up to six team mates, with a chat of their own.
#pragma once

#include "games/et/commands/questions.hpp"
#include "games/et/configstrings.hpp"

namespace gentity::et {

inline constexpr std::size_t fire_team_size = 6;
inline constexpr int fire_teams_per_team = 6;

struct FireTeam {
  std::vector<Entity> members;  ///< The first leads. Empty for a free place.
  Team team = Team::free;
  int name = 0;  ///< From 0 for Alpha to 5, and different within a team.
  bool is_private = false;
  Entity status;  ///< The entity that shows the members to each other.

  void declare(Fields& fields);
};

/// A part of the world, from when the first fire team is created.
struct FireTeams {
  static constexpr std::string_view part_name = "fire_teams";

  std::array<FireTeam, configstring::fire_teams.count> places;

  void declare(Fields& fields) { fields.state("places", places); }
};

void declare_fire_teams(Registry& registry);
/// Marks each fire team's configstring as free.
void begin_fire_teams(Level& level);

/// Null if the player is in none.
FireTeam* fire_team_of(Level& level, Entity player);
const FireTeam* fire_team_of(const Level& level, Entity player);

/// Asks a player who has joined a team to join a fire team, or to create one.
void offer_fire_team(Level& level, Entity player);
void answer_about_fire_team(Level& level, Entity player, const OpenQuestion& question, bool yes);
/// Does nothing for a player who is in none.
void leave_fire_team(Level& level, Entity player);

/// The player's place in a fire team as digits and spaces, to take it to the next level. Empty if they have none.
std::string saved_fire_team(const Level& level, Entity player);
/// Puts the player back, once they are on their team. The members may return in any order.
void restore_fire_team(Level& level, Entity player, std::string_view text);

}  // namespace gentity::et
