#include "games/arena/match_frame.hpp"

#include "engine/core/outbox.hpp"
#include "engine/level/match/match_rules.hpp"
#include "games/arena/match.hpp"
#include "games/arena/match_end.hpp"
#include "games/arena/player.hpp"
#include "games/arena/queue.hpp"
#include "games/arena/restart.hpp"
#include "games/arena/scoreboard.hpp"
#include "games/arena/stored_scores.hpp"
#include "games/arena/votes/votes.hpp"
#include "games/arena/warm_up.hpp"

namespace gentity::arena {
namespace {

void restart_in_place(Level& level, bool into_play) {
  match_of(level) = {.type = match_of(level).type};
  outbox_of(level).set_configstring(configstring::intermission, "");
  outbox_of(level).set_configstring(configstring::start_time, std::to_string(level.now().count()));
  forget_stored_scores(level);
  forget_votes(level);
  // A score of the old match must not end the new one as the first player enters.
  for_each_player(level, [&](Entity player, Client& client) {
    client.state.standing.score = 0;
    level.get<ClientPersistent>(player).ranked_score.reset();
  });
  begin_warm_up(level, into_play);
  restart_match_now(level, enter_again);
  // A tournament that has lost its loser must not pass for one in play until the next frame.
  advance_warm_up(level);
}

void check_limits_and_intermission(Level& level) {
  // On an empty level only the time or a game type's own rule can decide the match.
  const bool is_idle = joined_clients(level) == 0 && arena_settings(level).time_limit == 0;
  if (is_idle && !match_of(level).ended_at && !game_type(level).outcome) return;
  update_ranks_if_scores_changed(level);
  check_exit_rules(level);
}

}  // namespace

void run_match_frame(Level& level) {
  advance_warm_up(level);
  if (const auto& rounds = game_type(level).rounds.frame; rounds && !match_of(level).intermission_at) rounds(level);
  run_game_type_frame(level);
  check_limits_and_intermission(level);
  assign_followers(level);
  send_due_reports(level);
  advance_votes(level);
  const bool into_play = restarts_into_play(level);
  if (take_due_restart(level)) restart_in_place(level, into_play);
}

}  // namespace gentity::arena
