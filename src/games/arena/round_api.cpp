// The calls of gentity/arena/rounds.hpp. Each checks its arguments, and leaves the work to the game.
#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/level/call_errors.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/player_rules.hpp"
#include "engine/level/spawn.hpp"
#include "games/arena/death.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"
#include "games/arena/require.hpp"
#include "games/arena/spawning.hpp"
#include "games/arena/weapons/mine.hpp"
#include "gentity/arena/match.hpp"
#include "gentity/arena/rounds.hpp"

namespace gentity::arena {
namespace {

Client& require_contender(Level& level, Entity player) {
  require_arena(level);
  return require_team_player(level, player);
}

}  // namespace

void eliminate(Level& level, Entity player) {
  require_contender(level, player);
  if (!is_eliminated(level, player)) run_as_step(level, [&] { eliminate_player(level, player); });
}

bool is_eliminated(const Level& level, Entity player) {
  require_arena(level);
  require_player(level, player);
  return level.get<ClientPersistent>(player).eliminated;
}

void respawn_quietly(Level& level, Entity player) {
  require_contender(level, player);
  run_as_step(level, [&] {
    release_belongings(level, player);
    level.unlink(player);
    spawn_player(level, player);
    level.log("respawn", player);
  });
}

void lock_weapons(Level& level, Entity player, bool locked) {
  std::uint32_t& flags = require_contender(level, player).state.move_flags;
  flags = locked ? flags | weapon_lock : flags & ~weapon_lock;
}

bool weapons_are_locked(const Level& level, Entity player) {
  require_arena(level);
  return (require_player(level, player).state.move_flags & weapon_lock) != 0;
}

void reward_survivors(Level& level, int points) {
  require_arena(level);
  std::vector<Entity> survivors;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team != Team::spectator && !is_eliminated(level, player)) survivors.push_back(player);
  });
  add_score_to_each(level, survivors, points);
}

void set_off_mines(Level& level) {
  require_arena(level);
  set_off_all_mines(level);
}

Round current_round(const Level& level) {
  require_arena(level);
  const Match& match = match_of(level);
  return {round_number(level), match.round_starts_at.value_or(0ms), match.round_is_live};
}

void set_round(Level& level, const Round& round) {
  constexpr int last_round = 1'000'000'000;
  require_arena(level);
  require_within("a round's number", round.number, 1, last_round);
  set_round_number(level, round.number, round.starts_at);
  match_of(level).round_starts_at = round.starts_at;
  match_of(level).round_is_live = round.live;
}

void announce_round(Level& level) {
  const Round round = current_round(level);
  outbox_of(level).send(ServerCommand::everyone,
                        fmt::format("elimination {} {} {}", team_score(level, Team::red), team_score(level, Team::blue),
                                    client_time(level, round.starts_at)));
}

void show_attacking_team(Level& level, Team team) {
  require_arena(level);
  if (team != Team::red && team != Team::blue) throw CallError("the team must be red or blue");
  outbox_of(level).send(ServerCommand::everyone, fmt::format("attackingteam {}", static_cast<int>(team)));
}

}  // namespace gentity::arena
