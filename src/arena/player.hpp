// What OpenArena keeps about a player, beside the `Client`.
#pragma once

#include "arena/awards.hpp"
#include "arena/gear.hpp"
#include "game/client.hpp"

namespace gentity::arena {

/// The most health that a player with no handicap normally has.
inline constexpr int full_health = 100;
inline constexpr Time air_supply = 12s;
/// Always sound 1.
inline constexpr std::string_view frying_sound = "sound/player/fry.wav";

/// Of an armed mine, and of a player to whom one clings.
inline constexpr std::string_view ticking_sound = "sound/weapons/proxmine/wstbtick.wav";

/// Wiped at each spawn.
struct Life {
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
  bool must_gesture = false;  ///< The team has captured a flag.

  Entity pusher;  ///< Who last knocked the player, and would be credited for a fall.
  Time pushed_at{};

  Entity hook;
  Entity attached_mine;
  Entity portal_exit;
  Entity rune;  ///< The map item behind `PlayerState::persistent_item`.

  void declare(Fields& fields);
};

/// Kept from one life to the next.
struct Career {
  static constexpr std::string_view part_name = "career";

  bool has_spawned = false;  ///< Since joining this team.
  Time entered_at{};
  bool ready_to_exit = false;
  std::int64_t command_frame = 0;  ///< The frame in which a command last came.
  int followed = -1;               ///< The client that a spectator is watching.
  int location = 0;
  std::uint16_t buttons = 0;  ///< Of the previous command, while spectating or in the intermission.

  int shots = 0;
  int hits = 0;           ///< Shots that hurt an enemy.
  int last_hit_shot = 0;  ///< `shots` and the time at the latest hit, by which the wounds of one shot count once.
  Time last_hit_at{};

  // For the bonuses of capture the flag. The last two count from the level's start, where they begin as 0.
  std::optional<Time> hurt_carrier_at;
  Time returned_flag_at{};
  Time killed_carrier_at{};

  void declare(Fields& fields);
};

/// Kept from joining to leaving.
struct Visit {
  static constexpr std::string_view part_name = "visit";

  bool has_commanded = false;
  std::optional<Time> renamed_at;
  std::optional<Time> changed_team_at;

  void declare(Fields& fields);
};

void declare_player(Registry& registry);

void join(Level& level, Entity player, const input::Join& request);
void leave(Level& level, Entity player);
/// Call it for each command that comes from the client itself. A remote client's first one shows where its mouse was
/// left, which must not turn it away from the spawn point's view.
void note_command(Level& level, Entity player);
/// `Team::free` is a wish to play. Returns false if that comes to the team that the player is on.
bool change_team(Level& level, Entity player, Team wish);

/// Whether both are players of the same team, in a team game. A player is their own team mate.
bool same_team(const Level& level, Entity a, Entity b);

}  // namespace gentity::arena
