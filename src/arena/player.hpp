// What OpenArena keeps about a player, beside the `Client`.
#pragma once

#include "arena/gear.hpp"
#include "game/client.hpp"

namespace gentity::arena {

/// The most health a player normally has; the stock game calls this the handicap.
inline constexpr int full_health = 100;
/// At or below this a body is blown apart.
inline constexpr int gib_health = -40;
inline constexpr Time air_supply = 12s;
/// Always sound 1.
inline constexpr std::string_view frying_sound = "sound/player/fry.wav";

inline constexpr std::uint32_t award_flags = entity_flag::award_excellent | entity_flag::award_gauntlet |
                                             entity_flag::award_capture | entity_flag::award_impressive |
                                             entity_flag::award_defend | entity_flag::award_assist;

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
  bool ready_to_exit = false;
  std::int64_t command_frame = 0;  ///< The frame in which a command last came.
  int followed = -1;               ///< The client that a spectator is watching.
  int location = 0;
  std::uint16_t buttons = 0;  ///< Of the previous command, while spectating or in the intermission.

  // For the bonuses of capture the flag; from the level's start.
  std::optional<Time> hurt_carrier_at;
  Time returned_flag_at{};
  Time killed_carrier_at{};

  void declare(Fields& fields);
};

void declare_player(Registry& registry);

void join(Level& level, Entity player, const input::Join& request);
void leave(Level& level, Entity player);
bool client_command(Level& level, Entity player, std::string_view verb, std::string_view rest);

/// Whether both are players of the same team, in a team game. A player is their own team mate.
bool same_team(const Level& level, Entity a, Entity b);

/// Shows an `entity_flag::award_*` over the player for two seconds, in place of any other.
void show_award(Level& level, Entity player, std::uint32_t award);

}  // namespace gentity::arena
