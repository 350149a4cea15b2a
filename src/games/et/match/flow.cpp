#include "games/et/match/flow.hpp"

#include <utility>

#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/server_link.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/match/carry_over.hpp"
#include "games/et/match/intermission.hpp"
#include "games/et/match/joining.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/match/pause.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/match/referee.hpp"
#include "games/et/match/restarts.hpp"
#include "games/et/match/settings.hpp"
#include "games/et/match/shown_match.hpp"
#include "games/et/match/votes.hpp"
#include "games/et/match/warm_up.hpp"
#include "games/et/match/waves.hpp"
#include "games/et/round.hpp"

namespace gentity::et {
namespace {

/// A team that has emptied would otherwise stay closed for good.
void unlock_empty_teams(Level& level) {
  for (const Team team : {Team::red, Team::blue}) {
    bool& locked = match_of(level).side(team).locked;
    locked = locked && !players_on(level, team).empty();
  }
}

/// Without a client to read them, the configstrings are kept only while the map sets itself up. That spares tests and
/// searches a good part of each frame.
bool has_audience(Level& level) {
  bool is_watched = match_of(level).hosted || level.now() - clock_of(level).start <= 1s;
  for_each_player(level, [&](Entity player, const Client& /*client*/) { is_watched |= is_remote(level, player); });
  return is_watched;
}

/// A round that ends here has its intermission in the next frame.
void play_match_frame(Level& level) {
  advance_vote(level);
  if (continue_leaving(level)) return;
  run_game_type_frame(level);
  if (is_restarting(level) && is_before_play(level)) return;
  if (is_before_play(level)) advance_warm_up(level);
  check_outcome(level);
  if (is_playing(level) && !is_restarting(level)) check_elimination(level);
  if (round_of(level).ended) report_round(level);
}

}  // namespace

void declare_match_flow(Registry& registry) {
  registry.add_settings(part<MatchSettings>);
  registry.add_settings(part<MatchProgress>);
  registry.add(part<MatchState>);
  registry.add(part<Participant>);
  registry.add(part<RespawnWaves>);
  declare_team_limits(registry);
  declare_shown_match(registry);
  declare_ready_commands(registry);
  declare_intermission_commands(registry);
  declare_pause_commands(registry);
  declare_referee_commands(registry);
  declare_votes(registry);
}

void begin_match_flow(Level& level) {
  match_of(level).hosted = is_hosted(level);
  adopt_progress(level);
  begin_warm_up(level);
  restore_experience_history(level);
  set_up_round(level);
}

void set_up_round(Level& level) {
  draw_wave_offsets(level);
  const float minutes = std::exchange(progress_of(level).voted_time_limit, -1.0F);
  if (minutes >= 0 && is_playing(level)) round_of(level).set_time_limit = from_minutes(minutes);
  match_of(level).barred.clear();
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    Participant& participant = participant_of(level, player);
    participant = {.muted = participant.muted, .referee = participant.referee};
  });
}

void note_players(Level& level) {
  for_each_player(level, [&](Entity player, const Client& /*client*/) { note_player(level, player); });
}

void advance_match(Level& level) {
  const CallScope nested(level);
  // `input::Pause` may have ended the match's own pause.
  end_pause(level);
  unlock_empty_teams(level);
  if (!round_of(level).ended) {
    play_match_frame(level);
  } else if (!round_of(level).intermission) {
    report_round(level);
    begin_intermission(level);
  } else if (!continue_leaving(level)) {
    advance_intermission(level);
  }
  if (has_audience(level)) show_match(level);
}

}  // namespace gentity::et
