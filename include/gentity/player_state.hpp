// What a client sends, and what it is sent about its own player: the original's `usercmd_t` and `playerState_t`.
#pragma once

#include <array>
#include <cstdint>

#include "gentity/entity.hpp"
#include "gentity/event.hpp"
#include "gentity/math.hpp"
#include "gentity/time.hpp"

namespace gentity {

/// In W:ET, red is the Axis and blue the Allies.
enum class Team : std::uint8_t { free, red, blue, spectator };

namespace button {
inline constexpr std::uint16_t attack = 1;
inline constexpr std::uint16_t talk = 2;
inline constexpr std::uint16_t use_holdable = 4;
inline constexpr std::uint16_t gesture = 8;
inline constexpr std::uint16_t walking = 16;
inline constexpr std::uint16_t affirmative = 32;
inline constexpr std::uint16_t negative = 64;
inline constexpr std::uint16_t get_flag = 128;
inline constexpr std::uint16_t guard_base = 256;
inline constexpr std::uint16_t patrol = 512;
inline constexpr std::uint16_t follow_me = 1024;
// W:ET has these in place of the orders.
inline constexpr std::uint16_t sprint = 32;
inline constexpr std::uint16_t activate = 64;
inline constexpr std::uint16_t any_key = 128;
inline constexpr std::uint16_t zoom = 0x200;
inline constexpr std::uint16_t reload = 0x800;
inline constexpr std::uint16_t lean_left = 0x1000;
inline constexpr std::uint16_t lean_right = 0x2000;
inline constexpr std::uint16_t prone = 0x8000;
}  // namespace button

/// The key that a W:ET client reports as tapped twice. Forward lies down from a crouch, and back gets up.
enum class DoubleTap : std::uint8_t { none, left, right, forward, back, lean_left, lean_right, up };

/// A client's keys and view, held until `time`.
struct Command {
  Time time{};
  std::array<std::uint16_t, 3> angles{};  ///< In 1/65536 turns; the game adds `PlayerState::delta_angles`.
  std::uint16_t buttons = 0;
  std::uint8_t weapon = 0;
  std::int8_t forward = 0;  ///< These three run from -127 to 127.
  std::int8_t right = 0;
  std::int8_t up = 0;
  // Only W:ET reads the rest.
  DoubleTap double_tap = DoubleTap::none;
  bool views_map = false;         ///< The limbo menu is showing a view of the map.
  std::uint8_t aimed_client = 0;  ///< The client under the crosshair, as the sender sees it.

  void declare(Fields& fields);
};

/// Degrees to 1/65536 turns, truncated, and back.
constexpr int angle_to_short(float degrees) { return to_int(degrees * 65536 / 360) & 65535; }
constexpr float short_to_angle(int turns) { return static_cast<float>(turns) * (360.0F / 65536); }

enum class MoveType : std::uint8_t { normal, noclip, spectator, dead, freeze, intermission };

namespace move_flag {
inline constexpr std::uint32_t ducked = 1;
inline constexpr std::uint32_t jump_held = 2;
inline constexpr std::uint32_t backward_jump = 8;
inline constexpr std::uint32_t backward_run = 16;
inline constexpr std::uint32_t landing = 32;
inline constexpr std::uint32_t knockback = 64;
inline constexpr std::uint32_t water_jump = 256;
inline constexpr std::uint32_t respawned = 512;  ///< Set from a spawn until attack and use are released.
inline constexpr std::uint32_t use_held = 1024;
inline constexpr std::uint32_t grapple_pull = 2048;
inline constexpr std::uint32_t following = 4096;
inline constexpr std::uint32_t invulnerability_expanded = 16384;
/// The flags that end with `PlayerState::move_time`.
inline constexpr std::uint32_t timed = landing | knockback | water_jump;
}  // namespace move_flag

enum class WeaponState : std::uint8_t {
  ready,
  raising,
  dropping,
  firing,
  reloading,  ///< Only W:ET has this and the rest.
  raising_to_reload,
  dropping_to_reload,
};

/// What a player keeps from one life to the next: the original's `persistant` array.
struct Standing {
  int score = 0;
  int hits = 0;
  int rank = 0;
  Team team = Team::free;  ///< Read-only: the `team` command changes it.
  int spawn_count = 0;
  int player_events = 0;  ///< Bits that flip to play an announcer's line.
  Entity attacker;
  int victim_armor = 0;  ///< The last victim's `health << 8 | armor`.
  int deaths = 0;
  int impressive = 0;
  int excellent = 0;
  int defends = 0;
  int assists = 0;
  int gauntlet_kills = 0;
  int captures = 0;

  void declare(Fields& fields);
};

/// The last frame's damage, for the client's view kick and red flash.
struct DamageFeedback {
  int event = 0;  ///< Counts pain events.
  int yaw = 0;    ///< In 1/256 turns; this and the pitch are 255 for damage with no direction.
  int pitch = 0;
  int count = 0;

  void declare(Fields& fields);
};

/// Everything that movement reads and writes, so a client can predict it.
struct PlayerState {
  Time command_time{};  ///< The time of the last command played.
  int client = 0;
  MoveType move_type = MoveType::normal;
  std::uint32_t move_flags = 0;
  int move_time = 0;   ///< Milliseconds left for the `move_flag::timed` flags.
  int move_count = 0;  ///< Commands played, modulo 64.
  std::uint32_t flags = 0;

  Vec3 origin;
  Vec3 velocity;
  Entity ground;
  int gravity = 0;
  int speed = 0;
  std::array<int, 3> delta_angles{};
  Vec3 view_angles;
  int view_height = 0;
  Vec3 grapple_point;
  Entity jump_pad;
  int jump_pad_move = 0;  ///< The `move_count` at which it was last touched.

  int bob_cycle = 0;
  int movement_direction = 0;
  int legs_animation = 0;
  int legs_timer = 0;
  int torso_animation = 0;
  int torso_timer = 0;
  int loop_sound = 0;

  EventRing events;          ///< Raised by movement, so the client predicts them.
  EventSlot external_event;  ///< Raised by the server.
  DamageFeedback damage;

  int weapon = 0;
  WeaponState weapon_state = WeaponState::ready;
  int weapon_time = 0;         ///< Milliseconds until the weapon is free; a negative remainder carries over.
  std::uint64_t weapons = 0;   ///< A bit for each weapon owned.
  std::array<int, 16> ammo{};  ///< By weapon; -1 is unlimited.

  int health = 0;  ///< Equals `Level::health`. A value written here becomes that by the next command or frame.
  int max_health = 0;
  int armor = 0;
  int holdable_item = 0;  ///< This and the next are item indices.
  int persistent_item = 0;
  int dead_yaw = 0;
  int clients_ready = 0;
  std::array<Time, 16> powerups{};  ///< When each powerup runs out; 0 if it is not held.
  Standing standing;

  void declare(Fields& fields);
};

}  // namespace gentity
