#include "games/et/commands/following.hpp"

#include <fmt/core.h>

#include "games/et/classes/carried.hpp"
#include "games/et/commands/command_table.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/commands/player_status.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/players/life.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

bool is_play_stopped(const Level& level) { return level.paused() || round_of(level).intermission; }

bool may_watch(Level& level, Entity player) {
  if (round_of(level).intermission) return false;
  if (team_of(level, player) == Team::spectator || is_in_limbo(level, player)) return true;
  print_to(level, player, "Only spectators and players in limbo can follow others");
  return false;
}

template <int step>
void follow_in_turn(Level& level, Entity watcher, const CommandArguments& /*arguments*/) {
  if (!may_watch(level, watcher)) return;
  int& followed = level.get<ClientPersistent>(watcher).followed;
  int candidate = followed < 0 && step < 0 ? 0 : followed;
  for (int tried = 0; tried < max_clients; ++tried) {
    candidate = (candidate + step + max_clients) % max_clients;
    if (!may_follow(level, watcher, level.player(candidate))) continue;
    followed = candidate;
    return;
  }
}

void follow(Level& level, Entity watcher, const CommandArguments& arguments) {
  if (!may_watch(level, watcher)) return;
  int& followed = level.get<ClientPersistent>(watcher).followed;
  if (arguments.empty()) {
    if (followed < 0 || team_of(level, watcher) != Team::spectator) return show_usage(level, watcher, "follow PLAYER");
    followed = -1;
    return set_view(level, watcher, player_state_of(level, watcher).view_angles);
  }
  const Entity subject = player_named(level, watcher, arguments.words_from(0));
  if (!subject) return;
  if (!may_follow(level, watcher, subject)) {
    return print_to(level, watcher, fmt::format("You cannot follow {}^7 now", player_name(level, subject)));
  }
  followed = static_cast<int>(subject.slot);
}

}  // namespace

void declare_following(Registry& registry) {
  add_player_command(registry, "follow", follow);
  add_player_command(registry, "follownext", follow_in_turn<1>);
  add_player_command(registry, "followprev", follow_in_turn<-1>);
  add_player_command(registry, "kill", [](Level& level, Entity player, const CommandArguments& /*arguments*/) {
    if (!is_play_stopped(level)) commit_suicide(level, player);
  });
  add_player_command(registry, "dropobj", [](Level& level, Entity player, const CommandArguments& /*arguments*/) {
    if (is_play_stopped(level) || !carries_objective(level, player)) return;
    if (!toss_objective(level, player)) center_print(level, player, "You cannot drop the objective so soon.");
  });
  add_player_command(registry, "forcetapout", [](Level& level, Entity player, const CommandArguments& /*arguments*/) {
    if (!is_play_stopped(level)) enter_limbo(level, player);
  });
}

void give_up(Level& level, Entity player) {
  if (respawns_left(level, player) < 0 || !is_remote(level, player)) return enter_limbo(level, player);
  // The key is held for many commands.
  if (status_of(level, player).give_up_questions.take(level.now(), 1, 1s)) send_command(level, player, "reqforcespawn");
}

}  // namespace gentity::et
