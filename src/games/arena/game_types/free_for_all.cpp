// Free for all: each kill is a point, and the first player to reach the frag limit wins.
#include "games/arena/game_types/game_types.hpp"

namespace gentity::arena {

void declare_free_for_all(Registry& registry) {
  add_game_type(registry, {.number = 0, .name = "ffa", .title = "free for all", .limit = "fraglimit"});
}

}  // namespace gentity::arena
