// The binding of gentity/arena/match.hpp, in the table `arena`.
#include "gentity/arena/match.hpp"
#include "lua/api/subjects.hpp"

namespace gentity::lua {

void declare_arena_match_calls(Api& api) {
  api.function(
      {.name = "arena.restart_match",
       .arguments = {{"delay?", "In ms; clients count it down."}},
       .binds = "restart_match_in",
       .help = "Starts the match again. False if a restart is under way already."},
      [](Level& level, std::optional<Time> delay) { return arena::restart_match_in(level, delay.value_or(0ms)); });
  api.function({.name = "arena.waiting_spectators",
                .binds = "waiting_spectators",
                .help = "The spectators who wait for a turn to play, longest wait first."},
               arena::waiting_spectators);
  api.function({.name = "arena.loading_players",
                .binds = "loading_players",
                .help = "How many clients played in the last level, and are still loading this one."},
               arena::loading_players);
  api.function({.name = "arena.duel_wins",
                .arguments = {"player"},
                .binds = "duel_wins",
                .help = "As `show_duel_record` last set them. They outlast a restart."},
               arena::duel_wins);
  api.function(
      {.name = "arena.duel_losses", .arguments = {"player"}, .binds = "duel_losses", .help = "As `duel_wins`."},
      arena::duel_losses);
  api.function({.name = "arena.team_leader",
                .arguments = {"team"},
                .binds = "team_leader",
                .help = "Nil if the team has no leader.",
                .returns = "Entity?"},
               arena::team_leader);
  api.function({.name = "arena.set_team_leader",
                .arguments = {"player"},
                .binds = "set_team_leader",
                .help = "Makes a red or blue player the leader of their team."},
               arena::set_team_leader);
  api.function({.name = "arena.shuffle_teams",
                .binds = "shuffle_teams",
                .help = "Deals the humans who play to the two teams, best first, and restarts the match."},
               arena::shuffle_teams);
  api.function({.name = "arena.send_scores", .binds = "send_scores", .help = "Sends everyone the scoreboard."},
               arena::send_scores);
  api.function({.name = "arena.client_time",
                .arguments = {"time"},
                .binds = "client_time",
                .help = "A level time as clients count it, for a server command or a configstring."},
               arena::client_time);
}

}  // namespace gentity::lua
