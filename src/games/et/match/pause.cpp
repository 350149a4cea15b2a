#include "games/et/match/pause.hpp"

#include <fmt/core.h>

#include "engine/level/match/match_rules.hpp"
#include "games/et/commands/command_table.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/match/match_state.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/match/referee.hpp"
#include "games/et/match/settings.hpp"
#include "games/et/match/shown_match.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr int seconds_to_resume = 10;

void show_pause(Level& level, const Pause& pause) {
  if (pause.is_ending) return center_print(level, all_clients, fmt::format("Play goes on in {}", pause.seconds_left));
  if (pause.by == Team::free) return center_print(level, all_clients, "The referee has paused the match");
  center_print(level, all_clients,
               fmt::format("{} timeout: {}:{:02} left", pause.by == axis ? "Axis" : "Allied", pause.seconds_left / 60,
                           pause.seconds_left % 60));
}

void call_timeout(Level& level, Entity player, const CommandArguments& /*arguments*/) {
  const std::optional<Team> team = team_commanded_by(level, player);
  if (!team) return;
  if (const std::string refusal = why_cannot_pause(level, *team); !refusal.empty())
    return print_to(level, player, refusal);
  begin_pause(level, *team);
}

void end_timeout(Level& level, Entity player, const CommandArguments& /*arguments*/) {
  const std::optional<Team> team = team_commanded_by(level, player);
  if (!team) return;
  if (const std::string refusal = why_cannot_resume(level, *team); !refusal.empty())
    return print_to(level, player, refusal);
  resume_play(level);
}

}  // namespace

void declare_pause_commands(Registry& registry) {
  for (const char* verb : {"pause", "timeout"}) add_player_command(registry, verb, call_timeout);
  for (const char* verb : {"unpause", "timein"}) add_player_command(registry, verb, end_timeout);
}

std::string why_cannot_pause(const Level& level, Team team) {
  const MatchState& match = match_of(level);
  if (level.paused()) return "The match is paused already.";
  if (!is_playing(level) || round_of(level).ended || match.restart || match.leaving_since)
    return "Only a round in play can be paused.";
  if (team != Team::free && match.side(team).timeouts_taken >= match_settings(level).timeouts)
    return "Your team has no timeouts left.";
  return {};
}

std::string why_cannot_resume(const Level& level, Team team) {
  const std::optional<Pause>& pause = match_of(level).pause;
  if (!pause || pause->is_ending) return "The match is not paused.";
  return team == Team::free || team == pause->by ? "" : "Your team has not called this pause.";
}

void begin_pause(Level& level, Team team) {
  MatchState& match = match_of(level);
  match.pause = Pause{.by = team, .seconds_left = match_settings(level).timeout_seconds};
  if (team != Team::free) ++match.side(team).timeouts_taken;
  set_paused(level, true);
  level.log("pause", {}, team == Team::free ? "the referee" : side_name(team));
  show_pause(level, *match.pause);
  show_match(level);
}

void resume_play(Level& level) {
  std::optional<Pause>& pause = match_of(level).pause;
  if (!pause || !match_of(level).hosted) return end_pause(level);
  pause->is_ending = true;
  pause->seconds_left = seconds_to_resume;
  show_pause(level, *pause);
}

void end_pause(Level& level) {
  std::optional<Pause>& pause = match_of(level).pause;
  if (!pause) return;
  pause.reset();
  set_paused(level, false);
  level.log("unpause", {});
  center_print(level, all_clients, "FIGHT!");
}

void count_pause_second(Level& level) {
  std::optional<Pause>& pause = match_of(level).pause;
  if (!pause) return;
  const bool is_timed = pause->is_ending || pause->by != Team::free;
  if (!is_timed || --pause->seconds_left > 0) return show_pause(level, *pause);
  pause->is_ending ? end_pause(level) : resume_play(level);
}

}  // namespace gentity::et
