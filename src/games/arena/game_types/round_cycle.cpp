#include "games/arena/game_types/round_cycle.hpp"

#include <fmt/core.h>

#include <utility>

#include "gentity/player.hpp"

namespace gentity::arena {
namespace {

struct RoundSettings {
  static constexpr std::string_view part_name = "round_settings";

  int pause_seconds = 7;
  int unarmed_seconds = 5;
  int round_seconds = 120;

  void declare(Fields& fields) {
    using enum SettingRules::Flag;
    fields.setting("elimination_warmup", pause_seconds, "Seconds between rounds.", {announced});
    fields.setting("elimination_activewarmup", unarmed_seconds,
                   "The last of those seconds, which players spend alive but unarmed.", {announced});
    fields.setting("elimination_roundtime", round_seconds, "Seconds in a round; 0 for no limit.",
                   {announced | server_info});
  }
};

/// A part of the world entity.
struct RoundCycle {
  static constexpr std::string_view part_name = "round_cycle";

  int side = 0;
  bool respawned = false;

  void declare(Fields& fields) {
    fields.state("side", side, "0 or 1, drawn as the match starts.");
    fields.state("respawned", respawned, "Everyone has been given their life for the coming round.");
  }
};

const RoundSettings& round_settings(const Level& level) { return level.get<RoundSettings>(world_entity); }

Time unarmed_time(const Level& level) {
  return std::chrono::seconds(std::max(round_settings(level).unarmed_seconds, game_type(level).teams ? 1 : 2));
}

Time pause_time(const Level& level) {
  return std::max<Time>(std::chrono::seconds(round_settings(level).pause_seconds), unarmed_time(level) + 1s);
}

/// Visits those who are not spectating, in client order.
void for_each_contender(Level& level, const auto& visit) {
  for (const Entity player : players(level)) {
    if (is_player(level, player) && player_team(level, player) != Team::spectator) visit(player);
  }
}

/// Whether the players who pass the test are enough for a round: one on each team, or without teams any two.
bool has_opponents(Level& level, const auto& counts) {
  std::array<int, 3> by_team{};
  for_each_contender(level, [&](Entity player) {
    if (counts(player)) ++by_team.at(static_cast<int>(player_team(level, player)));
  });
  const auto [free, red, blue] = by_team;
  return free >= 2 || (red > 0 && blue > 0);
}

bool has_opponents(Level& level) {
  return has_opponents(level, [](Entity /*player*/) { return true; });
}

bool is_practice(Level& level) {
  const MatchPhase phase = match_phase(level);
  return phase == MatchPhase::warm_up || phase == MatchPhase::countdown || !has_opponents(level);
}

/// Whether someone who would spawn now has to sit out.
bool is_closed(Level& level) {
  const Round round = current_round(level);
  if (round.live || !game_type(level).teams) return round.live;
  return level.now() < round.starts_at - unarmed_time(level) && !is_practice(level);
}

void lock_all_weapons(Level& level, bool locked) {
  for_each_contender(level, [&](Entity player) { lock_weapons(level, player, locked); });
}

void bring_in(Level& level, const RoundSteps& steps, Entity player) {
  if (steps.prepare != nullptr) steps.prepare(level, player);
  respawn_quietly(level, player);
}

void bring_in_the_eliminated(Level& level, const RoundSteps& steps) {
  for_each_contender(level, [&](Entity player) {
    if (is_eliminated(level, player)) bring_in(level, steps, player);
  });
}

void announce_step(Level& level, const RoundSteps& steps) {
  announce_round(level);
  if (steps.announce != nullptr) steps.announce(level);
}

void start_pause(Level& level, int number) {
  level.add<RoundCycle>(world_entity).respawned = false;
  set_round(level, {.number = number, .starts_at = level.now() + pause_time(level)});
}

void start_cycle(Level& level) {
  level.add<RoundCycle>(world_entity).side = static_cast<int>(level.random().next() % 2);
  start_pause(level, round_number(level));
}

void try_to_begin(Level& level, const RoundSteps& steps) {
  Round round = current_round(level);
  const bool with_teams = game_type(level).teams;
  const auto is_ready = [&](Entity player) {
    return with_teams ? is_living(level, player) : !is_eliminated(level, player);
  };
  if (!has_opponents(level, is_ready)) return start_pause(level, round.number);
  round.live = true;
  set_round(level, round);
  level.log("round_start", {}, std::to_string(round.number));
  if (steps.begin != nullptr) steps.begin(level);
  announce_step(level, steps);
  lock_all_weapons(level, false);
}

/// Without an opponent, and in a warm-up, players practise while the round is put off again and again.
void put_off_if_unplayable(Level& level, const RoundSteps& steps) {
  constexpr Time between_delays = 500ms;
  const Round round = current_round(level);
  if (round.starts_at >= level.now() + pause_time(level) - between_delays || !is_practice(level)) return;
  start_pause(level, round.number);
  bring_in_the_eliminated(level, steps);
  lock_all_weapons(level, false);
  announce_step(level, steps);
}

void run_cycle(Level& level, const RoundSteps& steps) {
  // The stock game lets the clock of last man standing run on an empty server, so that a round can begin in overtime.
  if (ranked_players(level).empty()) return put_off_if_unplayable(level, steps);
  if (current_round(level).live) steps.judge(level);

  const Round round = current_round(level);
  const bool is_due = round_is_about_to_start(level);
  if (is_due && !std::exchange(level.add<RoundCycle>(world_entity).respawned, true)) {
    for_each_contender(level, [&](Entity player) { bring_in(level, steps, player); });
    announce_round(level);
  }
  if (is_due && level.now() <= round.starts_at) bring_in_the_eliminated(level, steps);
  if (!round.live && level.now() >= round.starts_at) try_to_begin(level, steps);
  put_off_if_unplayable(level, steps);
}

bool admit(Level& level, const RoundSteps& steps, Entity player) {
  const bool closed = is_closed(level);
  if (!closed && steps.prepare != nullptr) steps.prepare(level, player);
  if (closed && steps.eliminated != nullptr) steps.eliminated(level, player, true);
  return !closed;
}

bool come_back(Level& level, const RoundSteps& steps, Entity player) {
  if (!is_closed(level) || (steps.is_out != nullptr && !steps.is_out(level, player))) return true;
  eliminate(level, player);
  if (steps.eliminated != nullptr) steps.eliminated(level, player, false);
  return false;
}

/// Whoever dies just before the round is soon back, so as not to miss it.
std::optional<Time> wait_before_round(Level& level, Entity /*victim*/) {
  constexpr int longest_wait_ms = 800;
  if (!round_is_about_to_start(level) || level.now() >= current_round(level).starts_at) return std::nullopt;
  return Time(level.random().next() % longest_wait_ms);
}

}  // namespace

void declare_round_cycle(Registry& registry) {
  registry.add_settings(part<RoundSettings>);
  registry.add(part<RoundCycle>);
}

GameType in_rounds(GameType type, const RoundSteps& steps) {
  type.start = [own = std::move(type.start)](Level& level) {
    start_cycle(level);
    if (own) own(level);
  };
  type.respawn = [steps](Level& level, Entity player) { return come_back(level, steps, player); };
  RoundRules& rules = type.rounds;
  rules.load_out = rules.locked_spawns = rules.forced_respawns = true;
  rules.frame = [steps, own = std::move(rules.frame)](Level& level) {
    if (own) own(level);
    run_cycle(level, steps);
  };
  rules.may_enter = [steps](Level& level, Entity player) { return admit(level, steps, player); };
  rules.respawn_wait = wait_before_round;
  return type;
}

void end_round(Level& level, const RoundSteps& steps) {
  lock_all_weapons(level, true);
  set_off_mines(level);
  start_pause(level, round_number(level) + 1);
  announce_step(level, steps);
}

std::string start_news(const Level& level) { return fmt::format("Round {} has started!", round_number(level)); }

bool round_time_is_up(const Level& level) {
  const Round round = current_round(level);
  const std::chrono::seconds limit(round_settings(level).round_seconds);
  return round.live && limit > 0s && level.now() >= round.starts_at + limit;
}

bool round_is_about_to_start(const Level& level) {
  const Round round = current_round(level);
  return !round.live && level.now() > round.starts_at - unarmed_time(level);
}

bool sides_are_swapped(const Level& level) {
  const auto* cycle = level.find<RoundCycle>(world_entity);
  return cycle != nullptr && (round_number(level) + cycle->side) % 2 != 0;
}

}  // namespace gentity::arena
