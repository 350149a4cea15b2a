// Who may join a team, and take a class or a weapon.
#pragma once

#include "games/et/player.hpp"

namespace gentity::et {

void declare_team_limits(Registry& registry);

/// Why the player may not change to this team or to the spectators, as a sentence for them. Empty if they may.
std::string why_cannot_join(const Level& level, Entity player, Team team);
/// The same for a class and a main weapon on that team. `Weapon::none` asks only about the class.
std::string why_cannot_choose(const Level& level, Entity player, Team team, PlayerClass player_class, Weapon weapon);

/// The team with fewer players, not counting this one. Of equal teams it is the one with the lower score.
Team smaller_team(const Level& level, Entity player);

/// Takes note of a player's new team, and gives them their lives.
void team_changed(Level& level, Entity player);
/// The same, and notes that a player who stands has had a life. Call it after a join, and at the end of each frame.
void note_player(Level& level, Entity player);
/// Call this just before a player leaves.
void note_departure(Level& level, Entity player);

/// The limits of each team, as the client's limbo menu wants them. -1 is no limit.
struct ShownLimits {
  std::array<int, class_count> classes{};
  std::array<int, 5> weapons{};  ///< Mortars, flamethrowers, machine guns, rockets and rifle grenades.
  int landmines = 0;
  int players = 0;  ///< Here 0 is no limit.
  bool balances_teams = false;

  bool operator==(const ShownLimits&) const = default;
};

ShownLimits shown_limits(const Level& level);
/// `team_maxLandmines`, if it was given.
std::optional<int> landmine_limit(const Level& level);

}  // namespace gentity::et
