#include "games/et/match/restarts.hpp"

#include <utility>

#include "engine/level/client.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/server_link.hpp"
#include "games/et/commands/statistics.hpp"
#include "games/et/match/carry_over.hpp"
#include "games/et/match/pause.hpp"
#include "games/et/match/settings.hpp"
#include "games/et/match/warm_up.hpp"
#include "games/et/player_commands.hpp"
#include "games/et/players/life.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"
#include "gentity/server.hpp"

namespace gentity::et {
namespace {

/// If the level is still there after this long, the server has failed to replace it.
constexpr Time patience_with_server = 10s;

void wait_for_server(Level& level) {
  end_pause(level);
  match_of(level).leaving_since = level.now();
}

/// Players wait in limbo while the map sets itself up, and spectators start anew at once.
void prepare_player(Level& level, Entity player, Client& client, bool swaps) {
  client.state.standing.deaths = 0;
  statistics_of(level, player).gained = {};
  if (client.team == Team::spectator) return spawn_player(level, player);
  client.state.move_type = MoveType::dead;
  if (!swaps) return;
  put_on_team(level, player, enemy_of(client.team));
  level.get<ClientPersistent>(player).spawn_area = 0;
}

void restart_in_place(Level& level, Restart restart) {
  MatchState& match = match_of(level);
  const bool sides_swapped = progress_of(level).sides_swapped;
  const bool swaps = sides_swapped != match.sides_swapped;
  // Nobody earns anything before play, so what players have then was given to them on purpose.
  if (restart != Restart::into_play && !keeps_experience(level))
    for_each_player(level, [&](Entity player, const Client& /*client*/) { forget_experience(level, player); });
  if (restart == Restart::next_round) {
    carry_statistics_to_next_round(level);
  } else if (progress_of(level).round == 0) {
    reset_statistics(level);
  }

  match = {.sides_swapped = sides_swapped};
  begin_warm_up(level);
  restore_experience_history(level);
  const int round = round_number(level);
  restart_match(level, restart == Restart::new_match ? 1 : restart == Restart::next_round ? round + 1 : round);
  for_each_player(level, [&](Entity player, Client& client) { prepare_player(level, player, client, swaps); });
}

}  // namespace

void request_restart(Level& level, Restart restart) {
  MatchProgress& progress = progress_of(level);
  progress.starts_in_play = restart == Restart::into_play;
  if (restart == Restart::new_match) set_round(level, 0);
  if (match_of(level).hosted) {
    wait_for_server(level);
    restart_map(level);
  } else {
    end_pause(level);
    match_of(level).restart = restart;
  }
}

void request_next_map(Level& level) {
  if (!match_of(level).hosted) return;
  wait_for_server(level);
  next_map(level);
}

void request_map(Level& level, std::string_view map) {
  if (!match_of(level).hosted) return;
  wait_for_server(level);
  change_map(level, map);
}

void swap_sides_at_restart(Level& level) { progress_of(level).sides_swapped = !match_of(level).sides_swapped; }

bool continue_leaving(Level& level) {
  MatchState& match = match_of(level);
  if (match.restart) {
    restart_in_place(level, *match.restart);
    return true;
  }
  if (!match.leaving_since) return false;
  if (level.now() - *match.leaving_since < patience_with_server) return true;
  match.leaving_since.reset();
  progress_of(level).starts_in_play = false;
  if (round_of(level).intermission) request_next_map(level);
  return match.leaving_since.has_value();
}

}  // namespace gentity::et
