// Team deathmatch: a team has its players' points, and the first to reach the frag limit wins.
#include "games/arena/game_types/bases.hpp"
#include "games/arena/game_types/flags.hpp"
#include "games/arena/game_types/game_types.hpp"
#include "games/arena/game_types/kill_bonuses.hpp"

namespace gentity::arena {
namespace {

/// Nobody can take a flag that the map leaves in, but it counts as a base for the defence bonus and for mines.
void spawn_idle_flag(Level& level, Entity item) {
  obelisk_team(level, item) ? level.free(item) : add_flag(level, item);
}

}  // namespace

void declare_team_deathmatch(Registry& registry) {
  add_game_type(registry, {.number = 3,
                           .name = "team",
                           .title = "team deathmatch",
                           .teams = true,
                           .limit = "fraglimit",
                           .pools_scores = true,
                           .scarce_weapons = true,
                           .kill = reward_flag_defence,
                           .team_items = {.spawn = spawn_idle_flag, .base = flag_base}});
}

}  // namespace gentity::arena
