// Restarting a round within one level, so that players, scores, mods and the recording carry on.
#include <utility>

#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/match/match_state.hpp"
#include "engine/level/rules.hpp"
#include "engine/level/spawn.hpp"
#include "gentity/hooks.hpp"

namespace gentity {
namespace {

constexpr Time longest_restart_delay = std::chrono::hours(1);

void for_each_who_plays(Level& level, const auto& visit) {
  // A visit may change the team of a player who is still to come.
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team != Team::spectator) visit(player);
  });
}

void remove_round_entities(Level& level) {
  // An entity may leave another behind as it is freed.
  constexpr int passes = 3;
  for (int pass = 0; pass < passes; ++pass) {
    for (const Entity entity : level.entities()) {
      // What only carries an event goes by itself, once clients have seen it.
      if (!level.alive(entity) || level.player_state(entity) != nullptr || level.has(entity, Trait::free_after_event))
        continue;
      level.cancel_think(entity);
      level.free(entity);
    }
  }
  // The doors that held area portals open are gone.
  CollisionSpace& space = level_state(level).space;
  space.restore(space.link_count(), {});
}

void reset_map(Level& level, MatchRounds& rounds, int number) {
  const MatchRules& rules = match_rules_of(level);
  rounds.restart_at.reset();
  rounds.respawn_at = level.now() + rules.set_up_time();
  rounds.started_at = level.now();
  rounds.number = number;
  level.log("round_restart", {}, std::to_string(rounds.number));
  for_each_who_plays(level, [&](Entity player) { rules.withdraw(level, player); });
  remove_round_entities(level);
  rules.reset_world(level);
  spawn_map_entities(level);
  run_late_spawns(level);
}

void begin_next_round(Level& level, MatchRounds& rounds) {
  // Nobody may be telefragged where the old round left them.
  for_each_who_plays(level, [&](Entity player) { level.unlink(player); });
  for_each_who_plays(level, [&](Entity player) { rules_of(level).respawn(level, player); });
  rounds.respawn_at.reset();
  start_game_type(level);
  raise(level, hook::RoundStart{rounds.number});
}

}  // namespace

bool restart_round(Level& level, Time delay) {
  if (delay < 0ms || delay > longest_restart_delay) throw CallError("the delay must be from 0 to an hour");
  if (is_restarting(level) || rules_of(level).outcome(level)) return false;
  level.add<MatchRounds>(world_entity).restart_at = level.now() + delay;
  return true;
}

void restart_match(Level& level, int round) {
  const CallScope nested(level);
  reset_world_part(level, MatchOutcome::part_name);
  for (const Team team : {Team::red, Team::blue}) match_rules_of(level).set_team_score(level, team, 0);
  reset_map(level, level.add<MatchRounds>(world_entity), round);
}

void restart_match_now(Level& level, const std::function<void(Level&, Entity)>& enter) {
  const CallScope nested(level);
  restart_match(level, 1);
  level.get<MatchRounds>(world_entity).respawn_at.reset();
  for_each_who_plays(level, [&](Entity player) { level.unlink(player); });
  start_game_type(level);
  for (const Entity player : players(level)) enter(level, player);
  raise(level, hook::RoundStart{1});
}

bool is_restarting(const Level& level) {
  const auto* rounds = level.find<MatchRounds>(world_entity);
  return rounds != nullptr && (rounds->restart_at || rounds->respawn_at);
}

int round_number(const Level& level) {
  const auto* rounds = level.find<MatchRounds>(world_entity);
  return rounds != nullptr ? rounds->number : 1;
}

void set_round_number(Level& level, int number, Time start) {
  auto& rounds = level.add<MatchRounds>(world_entity);
  rounds.number = number;
  rounds.started_at = start;
}

Time round_start(const Level& level) {
  const auto* rounds = level.find<MatchRounds>(world_entity);
  return rounds != nullptr ? rounds->started_at.value_or(match_start(level)) : match_start(level);
}

void continue_restart(Level& level) {
  auto& rounds = level.get<MatchRounds>(world_entity);
  const CallScope nested(level);
  // The round that has just been won may have won the match.
  if (rounds.restart_at && level.now() >= *rounds.restart_at) check_outcome(level);
  if (rules_of(level).outcome(level)) rounds.restart_at = rounds.respawn_at = std::nullopt;
  if (rounds.restart_at && level.now() >= *rounds.restart_at) reset_map(level, rounds, rounds.number + 1);
  if (rounds.respawn_at && level.now() >= *rounds.respawn_at) begin_next_round(level, rounds);
}

void reset_world_part(Level& level, Symbol name) {
  const Definitions& definitions = definitions_of(level);
  const std::uint16_t index = definitions.find_part(name);
  if (index == 0) throw std::logic_error("no part is named " + std::string(name.text));
  const PartType& type = definitions.part_at(index);
  if (void* memory = find_part(record_of(level, world_entity), type)) {
    type.destroy(memory);
    type.construct(memory, type.schema);
  }
}

}  // namespace gentity
