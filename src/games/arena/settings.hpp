// OpenArena's own settings. The defaults are classic Quake 3 physics in a match that never ends.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

struct ArenaSettings {
  static constexpr std::string_view part_name = "arena_settings";

  int game_type = 0;
  int frag_limit = 0;
  int capture_limit = 0;
  int time_limit = 0;
  int max_clients = gentity::max_clients;
  int dmflags = 0;
  bool team_auto_join = false;
  bool friendly_fire = false;
  bool award_pushing = false;
  bool rewind_hitscan = false;
  bool runes = false;
  bool cheats = false;
  bool preload_items = false;
  bool fixed_moves = false;
  bool float_moves = false;
  int fixed_move_ms = 8;
  int spawn_protection_ms = 0;
  int mine_timeout_ms = 20'000;
  int force_respawn = 20;
  int name_change_period = 10;
  int weapon_respawn = 5;
  int weapon_team_respawn = 30;
  float quad_factor = 3;
  float gravity_modifier = 1;
  std::string motd;

  void declare(Fields& fields);
};

inline const ArenaSettings& arena_settings(const Level& level) { return level.get<ArenaSettings>(world_entity); }

/// See `Rules::check_setting`.
bool check_setting(std::string_view name);

}  // namespace gentity::arena
