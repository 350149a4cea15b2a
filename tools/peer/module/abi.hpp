// The binary interface between ioq3ded and the OpenArena 0.8.8 game module on x86-64 Linux,
// reduced to what this tool touches. Only sizes, offsets and numbers matter here.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace peer {

using Word = std::intptr_t;
using Vec = std::array<float, 3>;
using Syscall = Word (*)(Word, ...);

inline constexpr int max_clients = 64;
inline constexpr int max_entities = 1024;
inline constexpr int no_entity = 1023;
inline constexpr int missile_type = 3;
inline constexpr int god_flag = 0x10;
inline constexpr int follow_flag = 4096;
inline constexpr int timer_flags = 32 | 64 | 256;  ///< Landing, knockback, water jump
inline constexpr int health_stat = 0, weapons_stat = 3, armor_stat = 4;

// Calls from the game to the engine.
namespace sys {
enum : Word {
  print = 0,
  error = 1,
  milliseconds = 2,
  cvar_register = 3,
  cvar_set = 5,
  cvar_number = 6,
  cvar_text = 7,
  argc = 8,
  argv = 9,
  write_file = 12,
  console_command = 14,
  locate_data = 15,
  drop_client = 16,
  server_command = 17,
  set_configstring = 18,
  get_userinfo = 20,
  set_userinfo = 21,
  get_serverinfo = 22,
  trace = 24,
  point_contents = 25,
  in_pvs = 26,
  in_pvs_no_portals = 27,
  link = 30,
  unlink = 31,
  entities_in_box = 32,
  get_usercmd = 36,
  entity_token = 37,
};
}

// Calls from the engine to the game.
namespace entry {
enum : int { init, shutdown, connect, begin, userinfo, disconnect, client_command, think, frame, console_command };
}

// Configstrings.
namespace cs {
enum : int { server_info = 0, countdown = 5, first_model = 32, first_player = 544 };
}

struct Trace {
  int all_solid, start_solid;
  float fraction;
  Vec end, normal;
  float plane_dist;
  std::uint8_t plane_bits[4];
  int surface_flags, contents, entity;
};
static_assert(sizeof(Trace) == 56);

struct Usercmd {
  int time;
  std::array<int, 3> angles;
  int buttons;
  std::uint8_t weapon;
  std::int8_t forward, right, up;
};
static_assert(sizeof(Usercmd) == 24);

struct Trajectory {
  int type, time, duration;
  Vec base, delta;
};

struct EntityState {
  int number, type, flags;
  Trajectory pos, apos;
  int times[2];
  Vec origin, origin2, angles, angles2;
  int other, other2, ground, light, loop_sound, model, model2, client, frame, solid;
  int event, event_parm, powerups, weapon, legs, torso, generic1;
};
static_assert(sizeof(EntityState) == 208);

struct Player {
  int command_time, move_type, bob_cycle, move_flags, move_time;
  Vec origin, velocity;
  int weapon_time, gravity, speed;
  std::array<int, 3> delta_angles;
  int ground, legs_timer, legs, torso_timer, torso, movement_dir;
  Vec grapple;
  int flags, event_sequence, events[2], event_parms[2];
  int external_event, external_parm, external_time, client, weapon, weapon_state;
  Vec view_angles;
  int view_height;
  std::array<int, 4> damage_feedback;
  std::array<int, 16> stats, persistent, powerups, ammo;
  int generic1, loop_sound, jump_pad, tail[4];
};
static_assert(sizeof(Player) == 468);

// Up to `owner` the layout is shared with the engine; the rest is private to this build of the game.
struct Entity {
  EntityState s;
  std::byte gap0[208];
  int linked, link_count, server_flags, single_client, brush_model;
  Vec mins, maxs;
  int contents;
  Vec abs_min, abs_max, origin, angles;
  int owner;
  Player* player;
  int in_use;
  const char* classname;
  int spawn_flags, never_free, flags;
  std::byte gap1[0x25c - 0x22c];
  int mover_state;
  std::byte gap2[0x2f8 - 0x260];
  int next_think;
  std::byte gap3[0x344 - 0x2fc];
  int health;
  std::byte gap4[0x398 - 0x348];
  int water_type, water_level;
  std::byte gap5[0x3b8 - 0x3a0];
};
static_assert(offsetof(Entity, player) == 0x208 && offsetof(Entity, classname) == 0x218);
static_assert(offsetof(Entity, health) == 0x344 && sizeof(Entity) == 0x3b8);

}  // namespace peer
