#include "games/arena/match_frame.hpp"

#include "engine/level/match/match_rules.hpp"
#include "games/arena/locations.hpp"
#include "games/arena/match.hpp"
#include "games/arena/match_end.hpp"
#include "games/arena/player.hpp"

namespace gentity::arena {
namespace {

void update_locations(Level& level) {
  const LevelClock& clock = clock_of(level);
  if (!is_team_game(level) || (clock.now - clock.start) / 1s == (clock.previous - clock.start) / 1s) return;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team != Team::spectator)
      level.get<ClientPersistent>(player).location = location_of(level, client.state.origin);
  });
}

}  // namespace

void run_match_frame(Level& level) {
  if (const auto& rounds = game_type(level).rounds.frame; rounds && !match_of(level).intermission_at) rounds(level);
  run_game_type_frame(level);
  if (joined_clients(level) == 0 && arena_settings(level).time_limit == 0) {
    // On an empty level only a game type's own rule can decide the match.
    if (game_type(level).outcome) check_outcome(level);
    return;
  }
  update_ranks_if_scores_changed(level);
  check_exit_rules(level);
  update_locations(level);
}

}  // namespace gentity::arena
