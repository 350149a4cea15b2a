#include "games/arena/match_end.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "engine/level/event_logger.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/match/match_rules.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"
#include "games/arena/prints.hpp"
#include "games/arena/restart.hpp"
#include "games/arena/scoreboard.hpp"
#include "games/arena/spawn_points.hpp"
#include "games/arena/spawning.hpp"
#include "games/arena/spectator.hpp"

namespace gentity::arena {
namespace {

constexpr Time intermission_delay = 1000ms;
constexpr Time shortest_intermission = 5s;
constexpr Time longest_wait_for_others = 10s;

void begin_intermission(Level& level) {
  Match& match = match_of(level);
  match.intermission_at = level.now();
  const SpawnSpot view = viewing_spot(level);
  match.viewpoint = view.origin;
  match.view_angles = view.angles;
  const CallScope aside(level);
  if (EventLogger& journal = event_logger_of(level); journal.on()) journal.cause = journal.pending(world_entity).script;
  level.log("intermission", {});
  if (const auto& hook = game_type(level).intermission) hook(level);
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    if (level.health(player) <= 0) respawn_player(level, player);
    watch_intermission(level, player);
  });
  note_scores_changed(level);
}

void run_intermission(Level& level, Match& match) {
  constexpr int clients_shown_ready = 16;
  int ready = 0;
  int waiting = 0;
  int ready_mask = 0;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.is_bot()) return;
    const bool is_ready = level.get<ClientPersistent>(player).ready_to_exit;
    ++(is_ready ? ready : waiting);
    if (is_ready && player.slot < clients_shown_ready) ready_mask |= 1 << player.slot;
  });
  for_each_player(level, [&](Entity /*player*/, Client& client) { client.state.clients_ready = ready_mask; });

  if (match.over || is_restart_due(level) || level.now() < *match.intermission_at + shortest_intermission) return;
  if (ready == 0 && waiting > 0) return match.first_ready_at.reset();
  if (!match.first_ready_at) match.first_ready_at = level.now();
  if ((ready > 0 && waiting == 0) || level.now() >= *match.first_ready_at + longest_wait_for_others) leave_match(level);
}

}  // namespace

void announce_end(Level& level, const Decision& decision) {
  match_of(level).ended_at = level.now();
  Outbox& outbox = outbox_of(level);
  print_to_all(level, decision.message);
  outbox.set_configstring(configstring::intermission, "1");
  outbox.print(fmt::format("Exit: {}", decision.reason));
  if (is_team_game(level))
    outbox.print(fmt::format("red:{}  blue:{}", team_score(level, Team::red), team_score(level, Team::blue)));
  log_final_scores(level);
  const CallScope aside(level);
  EventLogger& journal = event_logger_of(level);
  level.log("round_end", {}, decision.reason);
  if (journal.on()) journal.pending(world_entity).script = journal.cause;
  raise_finish(level);
}

void leave_match(Level& level) {
  if (match_of(level).over || is_restart_due(level)) return;
  const auto& rematch = game_type(level).rematch;
  if (rematch) {
    rematch(level);
    request_restart(level, {});
  } else {
    match_of(level).over = true;
    level.log("level_end", {});
  }
}

void check_exit_rules(Level& level) {
  Match& match = match_of(level);
  if (match.intermission_at) return run_intermission(level, match);
  if (match.ended_at) {
    if (level.now() - *match.ended_at >= intermission_delay) begin_intermission(level);
  } else {
    check_outcome(level);
  }
}

void watch_intermission(Level& level, Entity player) {
  stop_following(level, player);
  PlayerState& state = player_state_of(level, player);
  NetState& net = level.net(player);
  state.origin = net.origin = match_of(level).viewpoint;
  state.view_angles = match_of(level).view_angles;
  state.move_type = MoveType::intermission;
  state.powerups = {};
  state.flags = net.flags = 0;
  net.type = EntityType::general;
  net.loop_sound = 0;
  net.event = {.parameter = net.event.parameter};
  level.shared(player).contents = 0;
}

}  // namespace gentity::arena
