// Declaring and choosing game types, and calling their hooks.
#include <fmt/core.h>

#include "engine/core/definitions.hpp"
#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/match/match_state.hpp"
#include "engine/level/rules.hpp"
#include "engine/level/settings.hpp"

namespace gentity {
namespace {

constexpr int highest_game_type = 255;

struct GameTypeTable {
  std::shared_ptr<const MatchRules> rules = std::make_shared<const MatchRules>();
  std::vector<GameType> types;
  GameType none;
};

const GameTypeTable& game_type_table(const Level& level) { return *definitions_of(level).find_table<GameTypeTable>(); }

bool is_contested(const Level& level) {
  return match_phase(level) == MatchPhase::playing && !rules_of(level).outcome(level);
}

void require_unused(std::span<const GameType> types, const GameType& type) {
  for (const GameType& other : types) {
    if (other.number == type.number) {
      throw CallError(fmt::format("the game type {} has the number {} already; choose one above {}",
                                  in_quotes(other.name), type.number, last_stock_game_type));
    }
    if (other.name == type.name) throw CallError(fmt::format("the game type {} exists already", in_quotes(type.name)));
  }
}

/// Makes a hook run as a callback does: a `CallError` ends only that call, with a diagnostic. `fallback` gives the
/// result then, from the hook's arguments.
template <class Result, class... Parameters>
void guard_hook(std::function<Result(Level&, Parameters...)>& hook, const auto& fallback) {
  if (!hook) return;
  hook = [inner = std::move(hook), fallback](Level& level, Parameters... arguments) -> Result {
    if (too_deep(level, {})) return fallback(arguments...);
    const CallScope nested(level);
    try {
      return inner(level, arguments...);
    } catch (const CallError& error) {
      report_call_error(level, {}, error);
      return fallback(arguments...);
    }
  };
}

template <class Result, class... Parameters>
void guard_hook(std::function<Result(Level&, Parameters...)>& hook) {
  guard_hook(hook, [](const auto&... /*arguments*/) { return Result(); });
}

void guard_hooks(GameType& type) {
  const auto guard_all = [](auto&... hooks) { (guard_hook(hooks), ...); };
  TeamItemHooks& items = type.team_items;
  guard_all(type.start, type.frame, type.kill, type.spawn_point, type.outcome, type.objective_won);
  guard_all(items.spawn, items.drop, items.touch, items.lost, items.release, items.hurt, items.base);
  guard_all(items.protects, items.after_death, type.rounds.frame, type.rounds.respawn_wait, type.rounds.drain);
  guard_all(type.warm_up, type.enter, type.leave, type.intermission, type.rematch);
  guard_hook(type.has_players, [] { return true; });
  guard_hook(type.rounds.may_enter, [](Entity /*player*/) { return true; });
  guard_hook(type.rounds.counts_death, [](Entity /*victim*/) { return true; });
  guard_hook(type.choose_team, [](Entity /*player*/, Team wish) { return wish; });
  guard_hook(type.respawn, [](Entity /*player*/) { return true; });
}

void warn_of_missing_classes(Level& level) {
  const GameType& type = game_type(level);
  std::vector<std::string> missing = type.needs;
  std::erase_if(missing, [&](const std::string& classname) {
    return std::ranges::any_of(level.entities(), [&](Entity entity) { return level.classname(entity) == classname; });
  });
  if (missing.empty()) return;
  level.warn(world_entity, "game-type-entities",
             fmt::format("has no {} in {} (g_gametype {}), so that game type cannot be played here",
                         joined(missing, " and no "), type.title, type.number));
}

}  // namespace

void declare_match(Registry& registry) {
  registry.add(part<MatchScores>);
  registry.add(part<MatchOutcome>);
  registry.add(part<MatchRounds>);
  registry.definitions().table<GameTypeTable>();
}

void set_match_rules(Registry& registry, std::shared_ptr<const MatchRules> rules) {
  registry.definitions().table<GameTypeTable>().rules = std::move(rules);
}

const MatchRules& match_rules_of(const Level& level) { return *game_type_table(level).rules; }

void add_game_type(Registry& registry, GameType type) {
  auto& table = registry.definitions().table<GameTypeTable>();
  if (type.name.empty()) throw CallError("a game type needs a name");
  if (type.number < 0 || type.number > highest_game_type)
    throw CallError(fmt::format("a game type's number runs from 0 to {}, unlike {}", highest_game_type, type.number));
  require_unused(table.types, type);
  if (type.pools_scores && !type.teams) throw CallError("'pools_scores' needs 'teams'");
  table.rules->check_declared(type);
  if (type.title.empty()) type.title = type.name;
  guard_hooks(type);
  table.types.push_back(std::move(type));
}

GameType game_type_named(Registry& registry, std::string_view name) {
  std::vector<std::string> names;
  for (const GameType& type : registry.definitions().table<GameTypeTable>().types) {
    if (type.name == name) return type;
    names.push_back(type.name);
  }
  throw CallError(fmt::format("there is no game type {}; the types are {}", in_quotes(name), joined(names, ", ")));
}

std::span<const GameType> game_types(const Level& level) { return game_type_table(level).types; }

const GameType& game_type(const Level& level) {
  const GameTypeTable& table = game_type_table(level);
  if (table.types.empty()) return table.none;
  const std::optional<int> number = table.rules->game_type_number(level);
  const GameType* chosen = number ? find_game_type(table.types, *number) : nullptr;
  return chosen != nullptr ? *chosen : table.types.front();
}

const GameType* find_game_type(std::span<const GameType> types, int number) {
  const auto found = std::ranges::find(types, number, &GameType::number);
  return found != types.end() ? &*found : nullptr;
}

void refuse_game_type(std::span<const GameType> types, int number, std::string_view title) {
  std::string choices;
  for (const GameType& type : types) {
    const std::string_view gap = choices.empty() ? ": choose " : &type == &types.back() ? " or " : ", ";
    choices += fmt::format("{}{} ({})", gap, type.number, type.title);
  }
  throw InputError(fmt::format("{} {} ({}) is not supported{}", game_type_setting, number, title, choices));
}

void MatchRules::check_choice(const Level& level, int number) const {
  if (find_game_type(game_types(level), number) == nullptr)
    refuse_game_type(game_types(level), number, "no such game type");
}

void MatchRules::choose_game_type(Level& level, int number) const {
  if (number != game_types(level).front().number) level.add<MatchScores>(world_entity).game_type = number;
}

std::optional<int> MatchRules::game_type_number(const Level& level) const {
  const auto* scores = level.find<MatchScores>(world_entity);
  return scores != nullptr ? scores->game_type : std::nullopt;
}

void begin_match(Level& level) {
  const std::optional<std::string_view> given = given_setting(level, game_type_setting);
  if (given && find_game_type(game_types(level), leading_int(*given)) != nullptr)
    match_rules_of(level).choose_game_type(level, leading_int(*given));
  const GameType& type = game_type(level);
  if (!type.limit.empty() && !numeric_setting(level, type.limit)) {
    throw InputError(fmt::format("the limit of the game type {} is {}, but no setting of that name holds a number",
                                 in_quotes(type.name), in_quotes(type.limit)));
  }
}

void check_saved_match(const Level& level) {
  const std::optional<int> number = match_rules_of(level).game_type_number(level);
  if (!number || find_game_type(game_types(level), *number) != nullptr) return;
  throw InputError(
      fmt::format("the level plays the game type {}, which this game and its mods do not declare", *number));
}

void start_game_type(Level& level) {
  warn_of_missing_classes(level);
  if (const auto& start = game_type(level).start) start(level);
}

void run_game_type_frame(Level& level) {
  const GameType& type = game_type(level);
  if (type.frame && !is_restarting(level) && is_contested(level)) {
    type.frame(level);
  } else if (type.warm_up && match_phase(level) < MatchPhase::playing) {
    type.warm_up(level);
  }
  if (is_restarting(level)) continue_restart(level);
}

void check_outcome(Level& level) {
  // While a new round sets itself up nobody is alive, which must not decide anything.
  const auto* rounds = level.find<MatchRounds>(world_entity);
  if ((rounds != nullptr && rounds->respawn_at) || !is_contested(level)) return;
  const auto& outcome = game_type(level).outcome;
  const std::optional<Decision> decision = outcome ? outcome(level) : check_limits(level);
  try {
    if (decision) end_match(level, *decision);
  } catch (const CallError& error) {
    report_call_error(level, {}, error);
  }
}

Team team_chosen_for(Level& level, Entity player, Team wish) {
  const auto& choose = game_type(level).choose_team;
  return choose ? choose(level, player, wish) : wish;
}

Entity spawn_point_chosen_for(Level& level, Entity player, bool first) {
  const auto& choose = game_type(level).spawn_point;
  const Entity point = choose ? choose(level, player, first) : Entity{};
  return level.alive(point) ? point : Entity{};
}

bool may_respawn(Level& level, Entity player) {
  const auto& respawn = game_type(level).respawn;
  // The hook may have brought the player back itself.
  return !respawn || (respawn(level, player) && level.health(player) <= 0);
}

}  // namespace gentity
