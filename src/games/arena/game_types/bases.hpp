// What the game types with bases share: the two sides, their obelisks, and the lines that report a player's deeds.
#pragma once

#include <optional>
#include <string_view>

#include "gentity/level.hpp"

namespace gentity::arena {

/// What the log has in place of a team's number, in a line about neither.
inline constexpr int no_team = -1;

inline Team other_team(Team team) { return team == Team::red ? Team::blue : Team::red; }
/// "RED" or "BLUE", as the log and the announcements have it.
inline std::string_view team_in_capitals(Team team) { return team == Team::red ? "RED" : "BLUE"; }

/// Whether the entity is a player on the red or the blue team.
bool is_on_side(const Level& level, Entity entity);
/// Whether the entity is a player of the team that `player` plays against.
bool is_enemy_player(const Level& level, Entity entity, Entity player);
/// Makes a team gesture, as it does when it scores.
void cheer_team(Level& level, Team team);
/// Adds to a team's score, with the announcer's line and the team's gesture.
void score_for_team(Level& level, Team team, int points, Vec3 origin);

const char* obelisk_classname(Team team);
/// The team of a map's obelisk, where `Team::free` is the neutral one. Nothing for any other entity.
std::optional<Team> obelisk_team(const Level& level, Entity entity);
/// Draws a team's obelisk as a flag's stand, and removes the neutral one. Returns false for any other entity.
bool set_up_stand(Level& level, Entity entity);

/// A `GameType::spawn_point` hook, for `team_spawn_point`.
Entity spawn_at_own_base(Level& level, Entity player, bool first);

/// Prints a line on every client, and adds it to the event log. With a player, the line follows their name.
void tell_of(Level& level, Entity player, std::string_view words);
/// Writes "HEAD: NAME WORDS" to `games.log`.
void log_deed(Level& level, std::string_view head, Entity player, std::string_view words);

/// A `TeamItemHooks::lost` hook that keeps all but loose items, since a point is no use without its item.
bool keep_placed_item(Level& level, Entity item);
/// Asks the `Pickup` hook. False too if a handler has removed the item, or killed the player.
bool may_take(Level& level, Entity item, Entity player);
/// Logs a team item as picked up, as the stock game does even if it stays, and ends the player's spawn protection.
void note_team_item(Level& level, Entity item, Entity player);

}  // namespace gentity::arena
