#include "arena/match_end.hpp"

#include <fmt/core.h>

#include "arena/match.hpp"
#include "arena/player.hpp"
#include "arena/prints.hpp"
#include "arena/spawn_points.hpp"
#include "arena/spawning.hpp"
#include "arena/spectator.hpp"
#include "game/callbacks.hpp"
#include "game/lookup.hpp"

namespace gentity::arena {
namespace {

constexpr Time intermission_delay = 1000ms;
constexpr Time shortest_intermission = 5s;
constexpr Time longest_wait_for_others = 10s;
constexpr std::string_view time_is_up = "Timelimit hit.";

/// On the world, once the match has ended. The scores will not do, since they change as players leave.
struct MatchOutcome : Outcome {
  static constexpr std::string_view part_name = "match_outcome";

  void declare(Fields& fields) {
    fields.state("winner", winner);
    fields.state("reason", reason);
    fields.state("time", time);
  }
};

std::string winner_now(Level& level) {
  if (is_team_game(level)) {
    const int lead = team_score(level, Team::red) - team_score(level, Team::blue);
    return lead == 0 ? "nobody" : lead > 0 ? "red" : "blue";
  }
  const std::vector<Client*> playing = leaders(level);
  return playing.empty() ? "nobody" : playing.front()->name;
}

/// Why the match is over, if it is.
std::string_view limit_reached(Level& level) {
  const ArenaSettings& settings = arena_settings(level);
  const bool flag_match = game_type(level) == GameType::capture_the_flag;
  const int score_limit = flag_match ? settings.capture_limit : settings.frag_limit;
  const bool out_of_time =
      settings.time_limit > 0 && level.now() - clock_of(level).start >= std::chrono::minutes(settings.time_limit);
  if (!out_of_time && score_limit <= 0) return {};

  const std::vector<Client*> playing = leaders(level);
  if (playing.size() < 2) return out_of_time ? time_is_up : "";
  const int first = is_team_game(level) ? team_score(level, Team::red) : playing[0]->state.standing.score;
  const int second = is_team_game(level) ? team_score(level, Team::blue) : playing[1]->state.standing.score;
  if (first == second) return {};  // sudden death
  if (out_of_time) return time_is_up;
  if (std::max(first, second) < score_limit) return {};
  return flag_match ? "Capturelimit hit." : "Fraglimit hit.";
}

/// "Red hit the fraglimit."
std::string verdict(Level& level, std::string_view reason) {
  if (reason == time_is_up) return std::string(reason);
  const std::string_view limit = game_type(level) == GameType::capture_the_flag ? "capturelimit" : "fraglimit";
  const char* better_team = team_score(level, Team::red) > team_score(level, Team::blue) ? "Red" : "Blue";
  return fmt::format("{} hit the {}.", is_team_game(level) ? better_team : leaders(level).front()->name + "^7", limit);
}

void end_match(Level& level, std::string_view reason) {
  match_of(level).ended_at = level.now();
  level.add<MatchOutcome>(world_entity) = {{winner_now(level), std::string(reason), level.now()}};
  Outbox& outbox = outbox_of(level);
  print_to_all(level, verdict(level, reason));
  outbox.set_configstring(configstring::intermission, "1");
  outbox.print(fmt::format("Exit: {}", reason));
  if (is_team_game(level))
    outbox.print(fmt::format("red:{}  blue:{}", team_score(level, Team::red), team_score(level, Team::blue)));
  const Nested aside(level.state());
  Journal& journal = level.state().journal;
  level.log("round_end", {}, reason);
  if (journal.on()) journal.pending(world_entity).script = journal.cause;
}

void begin_intermission(Level& level) {
  Match& match = match_of(level);
  match.intermission_at = level.now();
  const Spot view = viewing_spot(level);
  match.viewpoint = view.origin;
  match.view_angles = view.angles;
  const Nested aside(level.state());
  if (Journal& journal = level.state().journal; journal.on()) journal.cause = journal.pending(world_entity).script;
  level.log("intermission", {});
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    if (level.health(player) <= 0) respawn_player(level, player);
    watch_intermission(level, player);
  });
}

void run_intermission(Level& level, Match& match) {
  constexpr int clients_shown_ready = 16;
  int ready = 0;
  int waiting = 0;
  int ready_mask = 0;
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    const bool is_ready = level.get<Career>(player).ready_to_exit;
    ++(is_ready ? ready : waiting);
    if (is_ready && player.slot < clients_shown_ready) ready_mask |= 1 << player.slot;
  });
  for_each_player(level, [&](Entity /*player*/, Client& client) { client.state.clients_ready = ready_mask; });

  if (match.over || level.now() < *match.intermission_at + shortest_intermission) return;
  if (ready == 0 && waiting > 0) return match.first_ready_at.reset();
  if (!match.first_ready_at) match.first_ready_at = level.now();
  match.over = (ready > 0 && waiting == 0) || level.now() >= *match.first_ready_at + longest_wait_for_others;
  if (match.over) level.log("level_end", {});
}

}  // namespace

void declare_outcome(Registry& registry) { registry.add(part<MatchOutcome>); }

void check_exit_rules(Level& level) {
  Match& match = match_of(level);
  if (match.intermission_at) return run_intermission(level, match);
  if (match.ended_at) {
    if (level.now() - *match.ended_at >= intermission_delay) begin_intermission(level);
  } else if (const std::string_view reason = limit_reached(level); !reason.empty()) {
    end_match(level, reason);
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

std::optional<Outcome> match_outcome(const Level& level) {
  const Outcome* outcome = level.find<MatchOutcome>(world_entity);
  return outcome != nullptr ? std::optional(*outcome) : std::nullopt;
}

}  // namespace gentity::arena
