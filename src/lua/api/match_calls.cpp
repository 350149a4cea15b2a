// The table `match`: the binding of gentity/match.hpp.
#include "lua/api/match_calls.hpp"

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

}  // namespace

void declare_match_calls(Api& api) {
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
}

}  // namespace gentity::lua
