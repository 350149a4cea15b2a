#include "games/et/match/waves.hpp"

#include <cmath>

#include "engine/level/level_access.hpp"
#include "engine/level/match/match_rules.hpp"
#include "games/et/edition.hpp"
#include "games/et/match/format.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/match/settings.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// An offset is a whole number of seconds below this.
constexpr std::size_t wave_offset_count = 16;

std::int64_t waves_until(const Level& level, Team team, Time time) {
  return (wave_offset(level, team) + time - round_start(level)) / wave_period(level, team);
}

bool wave_arrives(const Level& level, Team team) {
  return waves_until(level, team, level.now()) != waves_until(level, team, clock_of(level).previous);
}

/// A player's first life of a round is not a respawn, even if they have waited for a wave.
bool needs_respawn(const Participant& participant) { return participant.has_played && participant.respawns; }

}  // namespace

void draw_wave_offsets(Level& level) {
  // The level's own sequence is left as it is, since the map's entities draw from it in the original's order.
  Random chance(static_cast<std::uint32_t>(peek_random(level) + round_number(level)));
  auto& waves = level.add<RespawnWaves>(world_entity);
  waves.axis_offset = std::chrono::seconds(chance.pick(wave_offset_count));
  waves.allied_offset = std::chrono::seconds(chance.pick(wave_offset_count));
}

Time wave_offset(const Level& level, Team team) {
  const auto* waves = level.find<RespawnWaves>(world_entity);
  return waves == nullptr ? 0ms : (team == allies ? waves->allied_offset : waves->axis_offset).value_or(0ms);
}

Time next_wave_time(const Level& level, Team team) {
  require_side(level, team);
  return round_start(level) - wave_offset(level, team) +
         (waves_until(level, team, level.now()) + 1) * wave_period(level, team);
}

bool take_respawn(Level& level, Entity player) {
  if (is_restarting(level)) return false;
  if (is_before_play(level)) return true;
  if (format_of(level).has_waves && !wave_arrives(level, team_of(level, player))) return false;

  Participant& participant = participant_of(level, player);
  const bool has_none_left = needs_respawn(participant) && *participant.respawns <= 0;
  const int penalty = match_settings(level).penalty_waves;
  if (has_none_left && penalty <= 0) return false;
  if (has_none_left && participant.waves_to_sit_out > 0) {
    --participant.waves_to_sit_out;
    return false;
  }
  if (!may_respawn(level, player)) return false;
  if (needs_respawn(participant) && !has_none_left) --*participant.respawns;
  if (participant.respawns == 0) participant.waves_to_sit_out = std::max(penalty, 0);
  participant.has_played = true;
  return true;
}

int lives_limit(const Level& level, Team team) {
  const MatchSettings& settings = match_settings(level);
  const int own = team == allies ? settings.allied_lives : settings.axis_lives;
  const int lives = own > 0 ? own : settings.lives;
  return lives > 0 && format_of(level).has_waves ? lives : 0;
}

void grant_lives(Level& level, Entity player) {
  Participant& participant = participant_of(level, player);
  const int lives = lives_limit(level, team_of(level, player));
  if (lives == 0) return participant.respawns.reset();

  double share = 1;
  if (const Time limit = time_limit(level); limit > 0ms && !is_before_play(level)) {
    const Time left = std::max(limit - (level.now() - round_start(level)), 0ms);
    share = static_cast<double>(left.count()) / static_cast<double>(limit.count());
  }
  const auto granted = static_cast<int>(std::lround((lives - 1) * share));
  participant.respawns = needs_respawn(participant) ? std::min(granted, *participant.respawns) : granted;
  if (participant.respawns == 0) participant.waves_to_sit_out = std::max(match_settings(level).penalty_waves, 0);
}

void check_elimination(Level& level) {
  for (const Team team : {axis, allies}) {
    if (lives_limit(level, team) == 0 || players_on(level).size() < 2) continue;
    const std::vector<Entity> players = players_on(level, team);
    const auto is_out = [&](Entity player) { return is_out_of_lives(level, player); };
    if (!players.empty() && std::ranges::all_of(players, is_out)) return eliminate(level, team);
  }
}

}  // namespace gentity::et
