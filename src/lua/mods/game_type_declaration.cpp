// `mod.game_type`: makes a `GameType` whose hooks call a mod's functions.
#include "gentity/game_type.hpp"
#include "lua/api/match_calls.hpp"
#include "lua/mods/bot_goal_calls.hpp"
#include "lua/mods/mod_api.hpp"

namespace gentity::lua {
namespace {

/// The handlers of `on`, which run only while the game type is played.
struct ScopedHandlers {
  std::vector<std::pair<const ApiHook*, ModFunction>> all;
};

/// What an `outcome` hook has returned, apart from nil.
struct OutcomeAnswer {
  std::optional<Decision> decision;  ///< Nothing for `false`, which plays on.
};

struct TeamItemEntries {
  ModFunction spawn, drop, touch, lost, release, hurt, base, protects, after_death;
};

struct RoundEntries {
  std::optional<bool> load_out, locked_spawns, forced_respawns, kill_awards;
  std::optional<int> winning_lead;
  ModFunction frame, may_enter, counts_death, respawn_wait, drain;
};

/// What is left out comes from the base.
struct GameTypeEntries {
  int number = 0;
  std::string name;
  std::string title;
  std::optional<std::string> base, map_key, limit;
  std::optional<int> shown_as;
  std::optional<std::vector<std::string>> needs;
  std::optional<bool> teams, scores_kills, pools_scores, scarce_weapons, duel, allows_runes;
  ModFunction warm_up, has_players, enter, leave, intermission, rematch;
  RoundEntries rounds;
  ModFunction start, frame, kill, choose_team, spawn_point, respawn, outcome, objective_won;
  ModFunction bot_goals;
  TeamItemEntries team_items;
  ScopedHandlers on;
};

Argument hook_entry(const char* name, std::string_view type, std::string_view help) {
  return Argument(name, help).typed(type);
}

}  // namespace

template <>
struct EnumNames<Release> {
  static constexpr std::string_view type = "Release";
  static constexpr auto names = std::to_array<std::string_view>({"drop", "send_home"});
};

template <>
struct Value<ScopedHandlers> {
  static std::string type(TypeBlocks& /*blocks*/, Flow /*flow*/) { return "table<string, function>"; }
  static ScopedHandlers read(lua_State* lua, int index, const Argument& as) {
    ScopedHandlers handlers;
    const int top = lua_gettop(lua);
    for_each_declared(lua, index, as.name, [&](const std::string& name, int at) {
      if (name == "start" || name == "reload")
        throw LuaError("'" + name + "' is a hook of the whole mod: use mod.on, or the game type's own 'start'");
      const ApiHook& hook = *require_named("event", name, mod_api().hooks, &ApiHook::name);
      handlers.all.emplace_back(&hook, mod_function_at(lua, at, "the hook " + name));
    });
    lua_settop(lua, top);
    return handlers;
  }
};

template <>
struct Value<OutcomeAnswer> {
  static OutcomeAnswer read(lua_State* lua, int index, const Argument& as) {
    if (lua_isboolean(lua, index) && lua_toboolean(lua, index) == 0) return {};
    return {Value<Decision>::read(lua, index, as)};
  }
};

template <>
struct TableOf<TeamItemEntries> {
  static constexpr std::string_view type = "TeamItemHooks";
  static void entries(auto& entry, TeamItemEntries& hooks) {
    entry(hook_entry("spawn?", "fun(item: Entity)", "A team item or an obelisk has spawned."), hooks.spawn);
    entry(hook_entry("drop?", "fun(item: Entity)", "A player has dropped it."), hooks.drop);
    entry(hook_entry("touch?", "fun(item: Entity, player: Entity): (boolean?)", "True picks it up."), hooks.touch);
    entry(hook_entry("lost?", "fun(item: Entity): (boolean?)", "It is about to be crushed or lost. True keeps it."),
          hooks.lost);
    entry(hook_entry("release?", "fun(player: Entity, how: \"drop\"|\"send_home\")",
                     "The player has to give up what they carry."),
          hooks.release);
    entry(hook_entry("hurt?", "fun(victim: Entity, attacker: Entity)", "A player is about to lose health or armor."),
          hooks.hurt);
    entry(hook_entry("base?", "fun(team: Team): (Point?)", "Where the team's mines do not last long."), hooks.base);
    entry(hook_entry("protects?", "fun(target: Entity, attacker: Entity): (boolean?)",
                     "Something other than a player is about to be hurt. True spares it."),
          hooks.protects);
    entry(hook_entry("after_death?", "fun(victim: Entity)", "After `kill`, and before the player drops anything."),
          hooks.after_death);
  }
};

template <>
struct TableOf<RoundEntries> {
  static constexpr std::string_view type = "RoundRules";
  static void entries(auto& entry, RoundEntries& rules) {
    constexpr double greatest_lead = 1000;
    entry({"load_out?", "Players spawn as with `g_elimination` 1."}, rules.load_out);
    entry({"locked_spawns?", "Each life begins with the weapons locked."}, rules.locked_spawns);
    entry({"forced_respawns?", "The dead respawn unasked as soon as their wait is over."}, rules.forced_respawns);
    entry({"kill_awards?", "Kills earn medals even without `scores_kills`."}, rules.kill_awards);
    entry({"winning_lead?", 1, greatest_lead, "A smaller lead counts as a tie."}, rules.winning_lead);
    entry(hook_entry("frame?", "fun()", "The end of each frame until the intermission, in a warm-up too."),
          rules.frame);
    entry(hook_entry("may_enter?", "fun(player: Entity): (boolean?)", "False makes a newcomer start eliminated."),
          rules.may_enter);
    entry(hook_entry("counts_death?", "fun(victim: Entity): (boolean?)", "False leaves out obituary and score."),
          rules.counts_death);
    entry(hook_entry("respawn_wait?", "fun(victim: Entity): (integer?)", "The milliseconds that the dead must wait."),
          rules.respawn_wait);
    entry(hook_entry("drain?", "fun(player: Entity): (integer?)", "The damage that a player takes in this second."),
          rules.drain);
  }
};

template <>
struct TableOf<GameTypeEntries> {
  static constexpr std::string_view type = "GameType";
  static void entries(auto& entry, GameTypeEntries& table) {
    constexpr double longest_name = 64;
    entry({"number", "Its `g_gametype`. Choose one from 13 to 255."}, table.number);
    entry({"name", 0, longest_name, "One word."}, table.name);
    entry({"title?", 0, longest_name, "By default the name."}, table.title);
    entry({"base?", "The name of a game type, which gives all that is left out here."}, table.base);
    entry({"teams?", "By default false, but true in W:ET."}, table.teams);
    entry({"limit?", "The setting that holds the score at which the match ends."}, table.limit);
    entry({"map_key?", "Its word in the `gametype` keys of an arena map."}, table.map_key);
    entry({"shown_as?", "The stock type whose displays OpenArena's clients show."}, table.shown_as);
    entry({"scores_kills?", "A kill earns the usual points. By default true."}, table.scores_kills);
    entry({"pools_scores?", "A team gains whatever its players gain."}, table.pools_scores);
    entry({"scarce_weapons?", "Team deathmatch's rules for weapons and powerups."}, table.scarce_weapons);
    entry({"duel?", "Players get no chat from spectators, and an entry is not announced."}, table.duel);
    entry({"allows_runes?", "By default true."}, table.allows_runes);
    entry({"needs?", "The classes of which a map needs an entity."}, table.needs);
    entry(hook_entry("start?", "fun()", "The map's entities have spawned, for the first round or a later one."),
          table.start);
    entry(hook_entry("frame?", "fun()", "The end of each frame of play."), table.frame);
    entry(hook_entry("kill?", "fun(victim: Entity, hit: Hit)", "A player has died."), table.kill);
    entry(hook_entry("choose_team?", "fun(player: Entity, wish: Team): (Team?)", "The team that a player gets."),
          table.choose_team);
    entry(hook_entry("spawn_point?", "fun(player: Entity, first: boolean): (Entity?)", "Where a life begins."),
          table.spawn_point);
    entry(hook_entry("respawn?", "fun(player: Entity): (boolean?)", "False keeps a dead player out for now."),
          table.respawn);
    entry(hook_entry("outcome?", "fun(): (Team|Entity|\"nobody\"|false|nil)",
                     "The winner; false to play on; nil to go by the limits."),
          table.outcome);
    entry(hook_entry("objective_won?", "fun(winner: Team, by: Entity)", "W:ET: the script has run `wm_endround`."),
          table.objective_won);
    entry(hook_entry("warm_up?", "fun()", "In place of `frame`, during the warm-up."), table.warm_up);
    entry(hook_entry("has_players?", "fun(): (boolean?)", "False keeps the match in warm-up."), table.has_players);
    entry(hook_entry("enter?", "fun(player: Entity)", "A client has entered the game or changed team."), table.enter);
    entry(hook_entry("leave?", "fun(player: Entity)", "A player is disconnecting."), table.leave);
    entry(hook_entry("intermission?", "fun()", "The intermission begins."), table.intermission);
    entry(hook_entry("rematch?", "fun()", "The intermission is over, and the match starts again."), table.rematch);
    entry(hook_entry("bot_goals?", goal_function_type, "What a bot could do now, beside the base's goals."),
          table.bot_goals);
    entry({"rounds?", "Rules for types in which a death puts a player out of a round."}, table.rounds);
    entry({"team_items?", "Hooks for flags, skulls, markers and obelisks."}, table.team_items);
    entry({"on?", "Hooks as for `mod.on`, which run only while this type is played."}, table.on);
  }
};

namespace {

/// Has the mod's function, if it is given, run after the base's hook.
template <class... Parameters>
void run_after(std::function<void(Level&, Parameters...)>& hook, const ModFunction& function) {
  if (!function) return;
  hook = [base = std::move(hook), function](Level& level, Parameters... arguments) {
    if (base) base(level, arguments...);
    call_mod(level, function, arguments...);
  };
}

/// Has the mod's function, if it is given, answer with an `Answer`. If it returns nil, the base's hook answers, or
/// else `usual`.
template <class Answer, class Result, class... Parameters>
void ask_first(std::function<Result(Level&, Parameters...)>& hook, const ModFunction& function, const auto& usual) {
  if (!function) return;
  hook = [base = std::move(hook), function, usual](Level& level, Parameters... arguments) -> Result {
    const std::optional<Answer> answer = ask_mod<Answer>(level, function, arguments...);
    if (!answer) return base ? base(level, arguments...) : usual(arguments...);
    const Answer& given = *answer;
    return given;
  };
}

constexpr auto always(auto result) {
  return [result](const auto&... /*arguments*/) { return result; };
}

void bind_outcome(GameType& type, const ModFunction& function) {
  if (!function) return;
  type.outcome = [base = std::move(type.outcome), function, reason = type.title](Level& level) {
    std::optional<OutcomeAnswer> answer = ask_mod<OutcomeAnswer>(level, function);
    if (!answer) return base ? base(level) : check_limits(level);
    if (answer->decision) answer->decision->reason = reason;
    return answer->decision;
  };
}

void bind_rounds(RoundRules& rules, const RoundEntries& table) {
  rules.load_out = table.load_out.value_or(rules.load_out);
  rules.locked_spawns = table.locked_spawns.value_or(rules.locked_spawns);
  rules.forced_respawns = table.forced_respawns.value_or(rules.forced_respawns);
  rules.kill_awards = table.kill_awards.value_or(rules.kill_awards);
  ask_first<int>(rules.drain, table.drain, always(0));
  if (table.winning_lead) rules.winning_lead = always(*table.winning_lead);
  run_after(rules.frame, table.frame);
  ask_first<bool>(rules.may_enter, table.may_enter, always(true));
  ask_first<bool>(rules.counts_death, table.counts_death, always(true));
  ask_first<Time>(rules.respawn_wait, table.respawn_wait, always(std::optional<Time>()));
}

void bind_hooks(GameType& type, const GameTypeEntries& table) {
  run_after(type.warm_up, table.warm_up);
  ask_first<bool>(type.has_players, table.has_players, always(true));
  run_after(type.enter, table.enter);
  run_after(type.leave, table.leave);
  run_after(type.intermission, table.intermission);
  run_after(type.rematch, table.rematch);
  bind_rounds(type.rounds, table.rounds);
  run_after(type.start, table.start);
  run_after(type.frame, table.frame);
  run_after(type.kill, table.kill);
  ask_first<Team>(type.choose_team, table.choose_team, [](Entity /*player*/, Team wish) { return wish; });
  ask_first<Entity>(type.spawn_point, table.spawn_point, always(Entity{}));
  ask_first<bool>(type.respawn, table.respawn, always(true));
  bind_outcome(type, table.outcome);
  // The base's hook would end the match before the mod had a say.
  if (table.objective_won) type.objective_won = nullptr;
  run_after(type.objective_won, table.objective_won);

  if (table.bot_goals) type.bot_goals = goal_source(table.bot_goals, std::move(type.bot_goals));

  TeamItemHooks& items = type.team_items;
  run_after(items.spawn, table.team_items.spawn);
  run_after(items.drop, table.team_items.drop);
  run_after(items.release, table.team_items.release);
  run_after(items.hurt, table.team_items.hurt);
  run_after(items.after_death, table.team_items.after_death);
  ask_first<bool>(items.protects, table.team_items.protects, always(false));
  ask_first<bool>(items.touch, table.team_items.touch, always(false));
  ask_first<bool>(items.lost, table.team_items.lost, always(false));
  ask_first<Vec3>(items.base, table.team_items.base, always(std::optional<Vec3>()));
}

void add_mod_game_type(lua_State* lua, Registry& registry, const GameTypeEntries& table) {
  const bool is_et = load_context_of(lua).declarations.catalog.game == GameKind::et;
  GameType type = table.base ? game_type_named(registry, *table.base) : GameType{.teams = is_et};
  type.number = table.number;
  type.name = table.name;
  type.title = table.title.empty() ? table.name : table.title;
  type.map_key = table.map_key.value_or(type.map_key);
  type.limit = table.limit.value_or(type.limit);
  if (table.shown_as) type.shown_as = table.shown_as;
  type.teams = table.teams.value_or(type.teams);
  type.scores_kills = table.scores_kills.value_or(type.scores_kills);
  type.pools_scores = table.pools_scores.value_or(type.pools_scores);
  type.scarce_weapons = table.scarce_weapons.value_or(type.scarce_weapons);
  type.duel = table.duel.value_or(type.duel);
  type.allows_runes = table.allows_runes.value_or(type.allows_runes);
  type.needs = table.needs.value_or(type.needs);
  bind_hooks(type, table);
  add_game_type(registry, std::move(type));

  for (const auto& [hook, handler] : table.on.all) {
    registry.add_hook(hook->name,
                      [declared = hook, function = handler, number = table.number](Level& level, void* event) {
                        if (game_type(level).number == number) run_handler(level, *declared, function, event);
                      });
  }
}

}  // namespace

void declare_game_type_calls(Api& api) {
  api.function({.name = "mod.game_type",
                .arguments = {"declaration"},
                .binds = "add_game_type game_type_named",
                .help = "Declares a game type, which the setting `g_gametype` can choose."},
               add_mod_game_type);
  api.hook<hook::RoundStart>({.arguments = {"number"}, .help = "A round after the first has begun."},
                             &hook::RoundStart::number);
}

}  // namespace gentity::lua
