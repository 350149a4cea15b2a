// The table `match`: the binding of gentity/match.hpp.
#include "lua/api/match_calls.hpp"

#include "gentity/et/match.hpp"
#include "gentity/game_type.hpp"
#include "lua/api/subjects.hpp"

namespace gentity::lua {

template <>
struct TableOf<GameOutcome> {
  static constexpr std::string_view type = "Outcome";
  static void entries(auto& entry, GameOutcome& outcome) {
    entry({"winner", "A team, a player's name or \"nobody\"."}, outcome.winner);
    entry("reason", outcome.reason);
    entry({"time", "The level time at which the match ended."}, outcome.time);
  }
};

template <>
struct EnumNames<MatchPhase> {
  static constexpr std::string_view type = "MatchPhase";
  static constexpr auto names = std::to_array<std::string_view>({"warm_up", "countdown", "playing", "intermission"});
};

template <>
struct TableOf<et::MatchStatus> {
  static constexpr std::string_view type = "MatchStatus";
  static void entries(auto& entry, et::MatchStatus& status) {
    entry({"round", "Of stopwatch or last man standing, from 1. In an intermission, the next."}, status.round);
    entry({"countdown_ends?", "A level time, during the countdown."}, status.countdown_ends);
    entry({"time_limit", "In milliseconds; 0 for none."}, status.time_limit);
    entry("defender", status.defender);
    entry({"axis_wins", "Rounds of last man standing, or maps of a campaign."}, status.axis_wins);
    entry("allied_wins", status.allied_wins);
    entry({"campaign", "Its short name; empty for none."}, status.campaign);
    entry({"campaign_map", "From 1."}, status.campaign_map);
    entry({"vote", "The question of the open vote; empty for none."}, status.vote);
  }
};

std::string Value<Decision>::type(TypeBlocks& blocks, Flow flow) {
  return Value<Team>::type(blocks, flow) + "|Entity|\"nobody\"";
}

Decision Value<Decision>::read(lua_State* lua, int index, const Argument& as) {
  if (lua_type(lua, index) == LUA_TSTRING) {
    return text_at(lua, index, as.label) == "nobody" ? Decision{} : Decision{.team = Value<Team>::read(lua, index, as)};
  }
  if (!to_entity(lua, index)) refuse(lua, index, as.label, "a team, a player or \"nobody\"");
  return {.player = entity_at(lua, index, as.label)};
}

namespace {

constexpr double longest_reason = 200;

void declare_score_calls(Api& api) {
  api.function({.name = "match.team_score", .arguments = {"team"}, .binds = "team_score", .help = "A team's score."},
               team_score);
  api.function({.name = "match.set_team_score",
                .arguments = {"team", {"score", -largest_player_stat, largest_player_stat}},
                .binds = "set_team_score",
                .help = "Ranks and limits follow by the end of the frame."},
               set_team_score);
  api.function(
      {.name = "match.add_team_score",
       .arguments = {"team", {"points?", -largest_player_stat, largest_player_stat, "By default 1."}},
       .binds = "add_team_score",
       .help = "In the arena game the announcer reports a gain."},
      [](Level& level, Team team, std::optional<int> points) { add_team_score(level, team, points.value_or(1)); });
  api.function({.name = "match.ranked_players",
                .binds = "ranked_players",
                .help = "The players who are not spectating, highest score first."},
               ranked_players);
  api.function({.name = "match.score_limit",
                .binds = "score_limit",
                .help = "The score at which the game type ends the match; 0 if there is none."},
               score_limit);
}

void declare_outcome_calls(Api& api) {
  api.function(
      {.name = "match.finish",
       .arguments = {"winner",
                     {"reason?", 0, longest_reason, "For the logs and reports."},
                     {"message?", 0, longest_reason, "What players read; by default the winner and the reason."}},
       .binds = "end_match",
       .help = "Ends the match. Returns false if it has ended already."},
      [](Level& level, Decision decision, std::string reason, std::string message) {
        decision.reason = std::move(reason);
        decision.message = std::move(message);
        return end_match(level, decision);
      });
  api.function({.name = "match.outcome", .binds = "match_outcome", .help = "Nil until the match has ended."},
               match_outcome);
  api.function({.name = "match.limit_reached",
                .binds = "check_limits",
                .help = "Whether the time limit or the score limit would end the match now."},
               [](const Level& level) { return check_limits(level).has_value(); });
}

void declare_round_calls(Api& api) {
  api.function({.name = "match.restart_round",
                .arguments = {{"delay?", "In milliseconds."}},
                .binds = "restart_round",
                .help = "Spawns the map's entities and the players anew, and keeps the scores. Returns false if the "
                        "match has ended, or a restart is under way already."},
               restart_round);
  api.function({.name = "match.is_restarting",
                .binds = "is_restarting",
                .help = "Whether a restart has been asked for, and the new round has not yet begun."},
               is_restarting);
  api.function({.name = "match.round", .binds = "round_number", .help = "The round's number, from 1."}, round_number);
  api.function({.name = "match.start_time", .binds = "match_start", .help = "The level time at which the match began."},
               match_start);
  api.function(
      {.name = "match.round_start_time", .binds = "round_start", .help = "The level time at which the round began."},
      round_start);
}

void declare_et_match_calls(Api& api) {
  api.function({.name = "match.status", .binds = "match_status", .help = "W:ET: the round, its clock and the wins."},
               et::match_status);
  api.function({.name = "match.round_outcome",
                .binds = "round_outcome",
                .help = "W:ET: nil until the present round has ended, even if the match goes on after it."},
               et::round_outcome);
  api.function({.name = "match.next_wave",
                .arguments = {"team"},
                .binds = "next_wave_time",
                .help = "W:ET: the level time at which the team's next wave is due."},
               et::next_wave_time);
  api.function({.name = "match.is_ready",
                .arguments = {"player"},
                .binds = "is_ready",
                .help = "W:ET: whether the player is ready for play to begin, or for the intermission to end."},
               et::is_ready);
  api.function({.name = "match.is_referee",
                .arguments = {"player"},
                .binds = "is_referee",
                .help = "W:ET: whether the player is a referee."},
               et::is_referee);
  api.function({.name = "match.respawns_left",
                .arguments = {"player"},
                .binds = "respawns_left",
                .help = "W:ET: how often the player can still respawn in this round; -1 without a limit."},
               et::respawns_left);
}

}  // namespace

void declare_match_calls(Api& api) {
  api.function(
      {.name = "match.phase", .binds = "match_phase", .help = "Whether the match is in play, or before or after."},
      match_phase);
  api.function({.name = "match.game_type", .binds = "game_type", .help = "The name of the game type that is played."},
               [](const Level& level) { return game_type(level).name; });
  api.function({.name = "match.game_types",
                .binds = "game_types",
                .help = "The `g_gametype` of each game type, by name.",
                .returns = "table<string, integer>"},
               [](lua_State* lua, const Level& level) {
                 lua_newtable(lua);
                 for (const GameType& type : game_types(level)) {
                   lua_pushinteger(lua, type.number);
                   lua_setfield(lua, -2, type.name.c_str());
                 }
                 return Pushed{};
               });
  api.function({.name = "match.has_teams", .binds = "game_type", .help = "Whether the game type has teams."},
               [](const Level& level) { return game_type(level).teams; });
  declare_score_calls(api);
  declare_outcome_calls(api);
  declare_round_calls(api);
  declare_et_match_calls(api);
}

}  // namespace gentity::lua
