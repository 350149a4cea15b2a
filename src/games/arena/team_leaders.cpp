#include "games/arena/team_leaders.hpp"

#include <utility>

#include "games/arena/player.hpp"
#include "games/arena/prints.hpp"
#include "games/arena/require.hpp"
#include "games/arena/user_info.hpp"
#include "gentity/arena/match.hpp"

namespace gentity::arena {
namespace {

bool is_side(Team team) { return team == Team::red || team == Team::blue; }

void set_leadership(Level& level, Entity player, bool leads) {
  level.get<ClientSession>(player).leads_team = leads;
  publish_player(level, player);
}

/// The team's first human, or else its first bot.
Entity successor(Level& level, Team team) {
  Entity found;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team == team && (!found || (is_bot(level, found) && !client.is_bot()))) found = player;
  });
  return found;
}

}  // namespace

Entity team_leader(const Level& level, Team team) {
  require_arena(level);
  for (const Entity player : players(level)) {
    if (player_team(level, player) == team && level.get<ClientSession>(player).leads_team) return player;
  }
  return {};
}

void set_team_leader(Level& level, Entity player) {
  const Client& leader = require_client(level, player);
  if (!is_side(leader.team)) throw CallError("a leader must be on the red or the blue team");
  if (const Entity old = team_leader(level, leader.team); old && old != player) set_leadership(level, old, false);
  set_leadership(level, player, true);
  for_each_player(level, [&](Entity mate, const Client& client) {
    if (client.team == leader.team) print_to(level, mate, leader.name + "^7 is the new team leader");
  });
}

void update_leaders(Level& level, Entity player, Team old_team) {
  level.get<ClientSession>(player).leads_team = false;
  if (const Team team = player_team(level, player); is_side(team)) {
    const Entity leader = team_leader(level, team);
    if (!leader || (is_bot(level, leader) && !is_bot(level, player))) set_team_leader(level, player);
  }
  if (!is_side(old_team) || team_leader(level, old_team)) return;
  if (const Entity next = successor(level, old_team)) set_leadership(level, next, true);
}

}  // namespace gentity::arena
