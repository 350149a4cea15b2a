// What OpenArena keeps about a player, beside the `Client`.
#pragma once

#include "engine/level/client.hpp"
#include "games/arena/awards.hpp"
#include "games/arena/gear.hpp"

namespace gentity::arena {

/// The most health that a player with no handicap normally has.
inline constexpr int full_health = 100;
inline constexpr Time air_supply = 12s;
inline constexpr Bounds standing_box{{-15, -15, -24}, {15, 15, 32}};
/// The sound of burning in lava or slime. It is always registered as sound 1.
inline constexpr std::string_view frying_sound = "sound/player/fry.wav";

/// The looping sound of an armed mine, and of a player with a mine stuck to them.
inline constexpr std::string_view ticking_sound = "sound/weapons/proxmine/wstbtick.wav";

/// The state of one life of a player. Each spawn resets it.
struct PlayerLife {
  static constexpr std::string_view part_name = "life";

  Time spawn_time{};
  bool spawn_protected = true;  ///< Ends early if the player fires or touches a flag.
  Time respawn_time{};          ///< Once dead, the earliest time to come back.
  bool attack_held = false;     ///< The hook has been fired in this press.
  int second_ms = 0;            ///< Counts up to the once-a-second effects.
  std::array<int, 16> ammo_ms{};

  Time air_until{};
  int drowning_damage = 0;
  Time pain_muted_until{};
  Time invulnerable_until{};
  Time award_until{};
  std::optional<Time> last_kill;
  int rail_streak = 0;
  bool noclip = false;
  bool must_gesture = false;  ///< The player cheers, since their team has captured a flag.

  Entity pusher;  ///< Who last knocked the player, and would be credited for a fall.
  Time pushed_at{};

  Entity hook;
  Entity attached_mine;
  Entity portal_exit;
  Entity rune;  ///< The map item behind `PlayerState::persistent_item`.

  void declare(Fields& fields);
};

/// What a player keeps from one life to the next. A change of team resets it.
struct ClientPersistent {
  static constexpr std::string_view part_name = "career";

  bool has_spawned = false;  ///< The player has spawned since joining this team.
  Time entered_at{};
  bool ready_to_exit = false;
  std::int64_t command_frame = 0;  ///< The frame in which a command last came.
  int followed = -1;               ///< The client that a spectator is watching.
  int location = 0;
  std::uint16_t buttons = 0;  ///< The buttons of the previous command, to tell a press from a hold.

  int shots = 0;
  int hits = 0;           ///< Shots that hurt an enemy.
  int last_hit_shot = 0;  ///< `shots` and the time at the latest hit, by which the wounds of one shot count once.
  Time last_hit_at{};
  std::array<int, 16> shots_by_weapon{};
  std::array<int, 16> hits_by_weapon{};

  bool eliminated = false;  ///< The player is out of the round, and watches while staying on their team.
  TeamState team_state;
  std::optional<int> ranked_score;  ///< The score that ranks and the team's score last took into account.

  void declare(Fields& fields);
};

/// What a spectator has asked for with the `team` command. Only one who chose `freely` waits for a turn to play.
enum class Watching : std::uint8_t { freely, first_player, second_player, scoreboard };

/// What a client keeps from joining to leaving, even through a change of team.
struct ClientSession {
  static constexpr std::string_view part_name = "visit";

  bool has_commanded = false;
  std::optional<Time> renamed_at;
  std::optional<Time> changed_team_at;
  Time active_at{};  ///< When the player last spawned, or held a key that counts against `g_inactivity`.
  bool warned_of_inactivity = false;
  Watching watching = Watching::freely;
  int queue_ticket = 0;  ///< Of the spectators, the one with the lowest has waited longest.
  bool leads_team = false;
  int kill_streak = 0;
  int death_streak = 0;
  int multikill = 0;  ///< Kills in quick succession.

  void declare(Fields& fields);
};

/// What a game type has said for a player's row of the scoreboard. A player gets this part when it first does.
struct ScoreboardEntry {
  static constexpr std::string_view part_name = "scoreboard_entry";

  int lives = 0;
  int wins = 0;
  int losses = 0;

  void declare(Fields& fields);
};

void declare_player(Registry& registry);

void join(Level& level, Entity player, const input::Join& request);
/// For a restart within the level: the player comes back with only what they would bring to a new level.
void enter_again(Level& level, Entity player);
void leave(Level& level, Entity player);
/// Call this for each command that comes from the client itself. A remote client's first command carries whatever
/// angles its mouse was left at, which must not turn the player away from the spawn point's view.
void note_command(Level& level, Entity player);
/// Kills the player, and spawns them on a team that the game type has.
void put_on_team(Level& level, Entity player, Team team, Watching watching = Watching::freely);
/// Spawns a player on red or blue with no death and no announcement, for a match that is about to restart.
void deal_to_team(Level& level, Entity player, Team team);

/// Weapons do not hurt the player before this time.
Time spawn_protection_end(const Level& level, Entity player);

/// Whether both are players of the same team, in a team game. A player is their own team mate.
bool same_team(const Level& level, Entity a, Entity b);

}  // namespace gentity::arena
