// What game types need of the arena game: points and awards, team items, spawn points, and clients' displays. Each
// call throws `CallError` in a level of another game, and for an entity that is not the player or item that it needs.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "gentity/level.hpp"

namespace gentity::arena {

// Points and awards.

/// Adds to a player's score, and shows them the points at `origin`. In a duel, a loss is the other player's gain.
void award_points(Level& level, Entity player, int points, Vec3 origin);

/// The medals, with their numbers in `games.log`.
enum class Award : std::uint8_t { gauntlet, excellent, impressive, defend, capture, assist };

/// Counts a medal for the scoreboard, and shows it over the player for two seconds.
void give_award(Level& level, Entity player, Award award);
/// Makes the player gesture, as a team does after a capture.
void cheer(Level& level, Entity player);

/// The announcer's lines: the parameters of `Event::global_team_sound`.
enum class TeamSound : std::uint8_t {
  red_captured,
  blue_captured,
  blue_flag_returned,
  red_flag_returned,
  blue_flag_taken,
  red_flag_taken,
  red_obelisk_attacked,
  blue_obelisk_attacked,
  red_scored,
  blue_scored,
  red_took_lead,
  blue_took_lead,
  teams_tied,
  kamikaze,
};

/// Everyone hears it, wherever `origin` is.
void play_team_sound(Level& level, Vec3 origin, TeamSound sound);

/// What earns a player the bonuses of flag games: the original's `playerTeamState_t`. A change of team resets it.
struct TeamState {
  std::optional<Time> hurt_carrier_at;
  Time returned_flag_at{};  ///< This and the next count from `match_start`, where they begin as 0.
  Time killed_carrier_at{};
};

TeamState& team_state(Level& level, Entity player);

// Items and flags.

/// Whether a player dropped the item, or `launch_item` made it, so that it will not come back once it is taken.
bool is_dropped(const Level& level, Entity item);
/// Makes a taken item, or another item of its team, appear again.
void respawn_item(Level& level, Entity item);
/// Makes a loose item, which is removed after 30 seconds. Null if the level's cap is reached.
Entity launch_item(Level& level, std::string_view classname, Vec3 origin, Vec3 velocity);
/// As `launch_item`, forward from a player.
Entity drop_item(Level& level, Entity player, std::string_view classname);
/// Has clients load an item that the map lacks. They do so only as they enter, so call it in the `start` hook.
void precache_item(Level& level, std::string_view classname);

/// The colour of the flag that clients draw on a player; `Team::free` is the neutral one. Nothing for a spectator.
std::optional<Team> carried_flag(const Level& level, Entity player);
void set_carried_flag(Level& level, Entity player, std::optional<Team> flag);

// Places.

/// A free point at random among the team's `team_CTF_*player` points if `first`, and otherwise its `team_CTF_*spawn`
/// points. On a map without those it is a deathmatch point.
Entity team_spawn_point(Level& level, Entity player, Team team, bool first);
/// Whether the map's visibility data lets one point be seen from the other, with the doors as they stand.
bool potentially_visible(const Level& level, Vec3 from, Vec3 to);

// Clients' displays. Which of them a client draws depends on `GameType::shown_as`.

/// One digit from 0 to 4 for each flag or point, such as 0 at its base, 1 taken and 2 dropped in capture the flag.
void show_flag_status(Level& level, std::span<const int> digits);
/// The last column of a player's row of the scoreboard: 1 for the eliminated, or the lives left in last man standing.
void show_lives(Level& level, Entity player, int lives);
/// A duellist's wins and losses.
void show_duel_record(Level& level, Entity player, int wins, int losses);
/// Sends a stock server command, such as `oh 100 50`, to a player, or to all if that is null. Nothing checks the text.
void send_server_command(Level& level, Entity player, std::string_view text);
/// Sets a stock configstring, such as the warm-up's. Nothing checks the text.
void set_configstring(Level& level, int index, std::string_view text);

}  // namespace gentity::arena
