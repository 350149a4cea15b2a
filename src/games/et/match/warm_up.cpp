#include "games/et/match/warm_up.hpp"

#include <fmt/core.h>

#include <utility>

#include "games/et/commands/command_table.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/edition.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/match/restarts.hpp"
#include "games/et/match/settings.hpp"
#include "gentity/et/team.hpp"
#include "gentity/player.hpp"

namespace gentity::et {
namespace {

constexpr PerEdition<Time> shortest_countdown{.v2_60 = 11s, .legacy = 1s};

Time countdown_length(const Level& level) {
  return std::max<Time>(std::chrono::seconds(match_settings(level).countdown_seconds) + 1s, shortest_countdown(level));
}

/// Tells the player why, if readiness means nothing now.
bool can_be_ready(Level& level, Entity player) {
  const std::string_view refusal = !is_before_play(level)                      ? "The match has begun already."
                                   : !match_settings(level).waits_for_ready    ? "This match begins by the clock."
                                   : team_of(level, player) == Team::spectator ? "Join a team first."
                                                                               : "";
  if (!refusal.empty()) print_to(level, player, refusal);
  return refusal.empty();
}

template <bool ready>
void set_ready(Level& level, Entity player, const CommandArguments& /*arguments*/) {
  if (!can_be_ready(level, player) || std::exchange(participant_of(level, player).ready, ready) == ready) return;
  center_print(level, all_clients, fmt::format("{}^7 is {}ready", player_name(level, player), ready ? "" : "not "));
}

void ready_team(Level& level, Entity player, const CommandArguments& /*arguments*/) {
  if (!can_be_ready(level, player)) return;
  const Team team = team_of(level, player);
  bool has_changed = false;
  for (const Entity mate : players_on(level, team))
    has_changed |= !std::exchange(participant_of(level, mate).ready, true);
  if (has_changed) center_print(level, all_clients, team == axis ? "The Axis are ready" : "The Allies are ready");
}

}  // namespace

void declare_ready_commands(Registry& registry) {
  add_player_command(registry, "ready", set_ready<true>);
  add_player_command(registry, "notready", set_ready<false>);
  add_player_command(registry, "unready", set_ready<false>);
  add_player_command(registry, "readyteam", ready_team);
}

void begin_warm_up(Level& level) {
  const MatchSettings& settings = match_settings(level);
  WarmUp& warm_up = match_of(level).warm_up;
  warm_up = {};
  if (std::exchange(progress_of(level).starts_in_play, false)) return;
  if (settings.waits_for_ready) {
    warm_up.phase = MatchPhase::warm_up;
  } else if (settings.countdown_seconds > 0) {
    warm_up.begin_countdown(level.now() + countdown_length(level));
  }
}

int players_awaited(const Level& level) {
  const MatchSettings& settings = match_settings(level);
  const int count = static_cast<int>(players_on(level).size());
  if (const int least = std::max(settings.least_players, 1); count < least) return least - count;
  const std::vector<Entity> humans = humans_on(level);
  return std::max(share_of_players(settings.ready_percent, std::ssize(humans)) - count_ready(level, humans), 0);
}

void advance_warm_up(Level& level) {
  MatchState& match = match_of(level);
  const bool has_quorum = !match_settings(level).waits_for_ready || match.start_forced || players_awaited(level) == 0;
  switch (match.warm_up.advance(level.now(), has_quorum, countdown_length(level))) {
    case WarmUp::Step::none: break;
    case WarmUp::Step::countdown_begun: level.log("countdown", {}, "begins"); break;
    case WarmUp::Step::countdown_stopped:
      level.log("countdown", {}, "stops");
      center_print(level, all_clients, "The countdown has stopped: back to the warm-up.");
      break;
    case WarmUp::Step::countdown_over: request_restart(level, Restart::into_play); break;
  }
}

void force_start(Level& level) { match_of(level).start_forced = true; }

}  // namespace gentity::et
