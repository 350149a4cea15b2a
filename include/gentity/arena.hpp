// What game types need of the arena game: points and awards, team items, spawn points, and clients' displays. Each
// call throws `CallError` in a level of another game, and for an entity that is not the player or item that it needs.
#pragma once

#include <optional>
#include <span>
#include <string>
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

/// Switches the bit at which a player's client plays its line for a carrier who fell just short of scoring.
void show_near_capture(Level& level, Entity player);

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
/// Makes an item that lies on the floor below `origin` at once, and stays. Null if there is no room for it there, or
/// the level's cap is reached.
Entity place_item(Level& level, std::string_view classname, Vec3 origin);
/// Has clients load an item that the map lacks. They do so only as they enter, so call it in the `start` hook.
void precache_item(Level& level, std::string_view classname);

/// The colour of the flag that clients draw on a player; `Team::free` is the neutral one. Nothing for a spectator.
std::optional<Team> carried_flag(const Level& level, Entity player);
void set_carried_flag(Level& level, Entity player, std::optional<Team> flag);

inline constexpr int most_skulls = 255;
/// The skulls that clients count and draw behind a player, if `shown_as` is 7. A new life begins with none.
int carried_skulls(const Level& level, Entity player);
void set_carried_skulls(Level& level, Entity player, int skulls);

// Places.

/// A free point at random among the team's `team_CTF_*player` points if `first`, and otherwise its `team_CTF_*spawn`
/// points. On a map without those it is a deathmatch point.
Entity team_spawn_point(Level& level, Entity player, Team team, bool first);
/// The same among the entities of any class.
Entity pick_spawn_point(Level& level, Entity player, std::string_view classname);
/// Whether the map's visibility data lets one point be seen from the other, with the doors as they stand.
bool potentially_visible(const Level& level, Vec3 from, Vec3 to);

// Clients' displays. Which of them a client draws depends on `GameType::shown_as`.

/// One digit from 0 to 4 for each flag or point, such as 0 at its base, 1 taken and 2 dropped in capture the flag.
void show_flag_status(Level& level, std::span<const int> digits);
/// The last column of a player's row of the scoreboard: 1 for the eliminated, or the lives left in last man standing.
void show_lives(Level& level, Entity player, int lives);
/// A duellist's wins and losses.
void show_duel_record(Level& level, Entity player, int wins, int losses);

/// Has clients draw an entity as a team's base: a flag's stand, an obelisk, or with `Team::free` the neutral one.
void show_base(Level& level, Entity base, Team team);
enum class ObeliskState : std::uint8_t { whole, hurt, destroyed };
inline constexpr int full_obelisk_glow = 255;
/// How a base looks in overload. Its glow fades toward 0. A first hurt makes `body` sound, and its fall explodes.
void show_obelisk(Level& level, Entity base, Entity body, ObeliskState state, int glow);

// These four are for one player, or for all if that is null.

/// The obelisks' health in percent.
void show_obelisk_health(Level& level, int red, int blue, Entity player = {});
/// Double domination's countdown of 10 seconds, which began at this level time.
void show_hold_start(Level& level, Time start, Entity player = {});
inline constexpr std::size_t most_domination_points = 6;
inline constexpr std::size_t longest_point_name = 18;
/// The names of domination's points. Longer ones are cut.
void show_point_names(Level& level, std::span<const std::string> names, Entity player = {});
/// Who holds each of those points; `Team::free` is nobody. Clients show nothing unless there is one for each name.
void show_point_owners(Level& level, std::span<const Team> owners, Entity player = {});

/// Sends a stock server command, such as `oh 100 50`, to a player, or to all if that is null. Nothing checks the text.
void send_server_command(Level& level, Entity player, std::string_view text);
/// Sets a stock configstring, such as the warm-up's. Nothing checks the text.
void set_configstring(Level& level, int index, std::string_view text);

}  // namespace gentity::arena
