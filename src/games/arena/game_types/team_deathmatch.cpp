// Team deathmatch: a team has its players' points, and the first to reach the frag limit wins.
#include "games/arena/game_types/game_types.hpp"

namespace gentity::arena {

void declare_team_deathmatch(Registry& registry) {
  add_game_type(registry, {.number = 3,
                           .name = "team",
                           .title = "team deathmatch",
                           .teams = true,
                           .limit = "fraglimit",
                           .pools_scores = true,
                           .scarce_weapons = true});
}

}  // namespace gentity::arena
