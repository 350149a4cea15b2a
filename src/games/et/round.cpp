#include "games/et/round.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/outbox.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/event_logger.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/rules.hpp"
#include "games/et/edition.hpp"
#include "games/et/log.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/script/events.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

struct RoundSettings {
  static constexpr std::string_view part_name = "round_settings";

  float time_limit = 0;
  int axis_wave = 0;
  int allied_wave = 0;

  void declare(Fields& fields) {
    fields.key("g_userTimeLimit", time_limit, "Minutes. Above 0, it overrules the script's time limit.");
    fields.key("g_userAxisRespawnTime", axis_wave, "Seconds. Above 0, it overrules the script's Axis wave period.");
    fields.key("g_userAlliedRespawnTime", allied_wave, "The same for the Allies.");
  }
};

/// Makes the log's current cause the cause of the round's next step: the time limit or the intermission.
void remember_cause(Level& level) {
  if (EventLogger& logger = event_logger_of(level); logger.on()) logger.pending(world_entity).script = logger.cause;
}

}  // namespace

void TeamRoundState::declare(Fields& fields) {
  fields.state("wave_period", wave_period, "Between reinforcements, in ms.");
  fields.state("objectives", objectives, "Each is 0 open, 1 done or 2 failed.");
  fields.state("charge_factors", charge_factors);
  fields.state("has_command_post", has_command_post);
  fields.state("main_objective", main_objective);
  fields.state("standing_orders", standing_orders);
}

void RoundState::declare(Fields& fields) {
  fields.state("time_limit", time_limit, "In minutes; 0 is none.");
  fields.state("winner", winner, "If the round ended now: 1 the Axis, 2 the Allies, 0 nobody.");
  fields.state("defender", defender, "1 the Axis, 2 the Allies.");
  fields.state("objective_count", objective_count);
  fields.state("sides", sides, "The Axis, then the Allies.");
  fields.state("tanks_can_be_entered", tanks_can_be_entered);
  fields.state("tanks_can_be_left", tanks_can_be_left);
  fields.state("ended", ended, "From then on no damage is dealt.");
  fields.state("intermission", intermission);
  fields.state("end_time", end_time, "When it ended, in ms.");
  fields.state("end_reason", end_reason);
  fields.state("exit_reason", exit_reason, "Until it has been written to the server's log.");
  fields.state("intermission_at", intermission_at, "When the intermission began, in ms.");
  fields.state("set_time_limit", set_time_limit, "By stopwatch or a vote, in ms. It overrules the script's.");
  fields.state("match_winner", match_winner, "Set if this round has decided a match of several.");
  fields.state("first_blood", first_blood, "In last man standing, the team that killed first.");
  fields.state("wiped_out_at", wiped_out_at, "Since when one team has had nobody standing, in ms.");
  fields.digest(winner.value_or(axis), ended);
}

void declare_round(Registry& registry) {
  registry.add(part<RoundState>);
  registry.add_settings(part<RoundSettings>);
}

void begin_round(Level& level) { level.add<RoundState>(world_entity); }

std::string_view side_name(Team team) { return team == axis ? "axis" : team == allies ? "allies" : "nobody"; }

Time wave_period(const Level& level, Team team) {
  const auto& settings = level.get<RoundSettings>(world_entity);
  const int seconds = team == allies ? settings.allied_wave : settings.axis_wave;
  return seconds > 0 ? seconds * 1s : std::max(round_of(level).side(team).wave_period, 1ms);
}

Time time_limit(const Level& level) {
  constexpr float ms_per_minute = 60'000;
  if (const std::optional<Time>& set = round_of(level).set_time_limit) return *set;
  const float given = level.get<RoundSettings>(world_entity).time_limit;
  return Time(to_int(std::ceil((given > 0 ? given : round_of(level).time_limit) * ms_per_minute)));
}

bool time_is_up(const Level& level) {
  const Time limit = time_limit(level);
  return limit != 0ms && level.now() - round_start(level) >= limit;
}

void set_time_limit(Level& level, float minutes) {
  round_of(level).time_limit = minutes;
  remember_cause(level);
}

void announce(Level& level, Entity speaker, std::string_view text, int icon) {
  const CallScope nested(level);
  level.log("announce", speaker, text);
  outbox_of(level).send(ServerCommand::everyone, fmt::format("cpm {} {}", quoted_argument(text), icon));
  log_line(level, fmt::format("legacy announce: \"^7{}\"", text));
}

void end_round(Level& level, Entity by, const EndReason& reason) {
  RoundState& round = round_of(level);
  if (std::exchange(round.ended, true)) return;
  round.end_time = level.now();
  round.end_reason = reason.reported;
  round.exit_reason = reason.logged;

  const CallScope nested(level);
  level.log("round_end", by, fmt::format("won by {} ({})", side_name(winner_of(round)), reason.reported));
  remember_cause(level);
  raise_finish(level);
}

void award_round(Level& level, Team winner, const EndReason& reason) {
  if (round_of(level).ended) return;
  round_of(level).winner = winner;
  outbox_of(level).send(ServerCommand::everyone, "print " + quoted_argument(fmt::format("{}\n", reason.logged)));
  end_round(level, {}, reason);
}

void eliminate(Level& level, Team team) {
  award_round(level, enemy_of(team),
              {"elimination", team == axis ? "Axis team eliminated." : "Allied team eliminated."});
}

void resume_round_cause(Level& level) {
  if (EventLogger& logger = event_logger_of(level); logger.on()) logger.cause = logger.pending(world_entity).script;
}

void report_objective_won(Level& level, Entity by) {
  if (is_before_play(level)) return;
  if (const auto& won = game_type(level).objective_won) won(level, winner_of(round_of(level)), by);
}

std::optional<GameOutcome> round_outcome(const Level& level) {
  require_et(level);
  const RoundState& round = round_of(level);
  if (!round.ended) return std::nullopt;
  if (std::optional<GameOutcome> chosen = recorded_outcome(level)) return chosen;
  return GameOutcome{std::string(side_name(winner_of(round))), round.end_reason, round.end_time};
}

}  // namespace gentity::et
