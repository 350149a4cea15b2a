#include "lua/mods/bot_goal_calls.hpp"

#include <iterator>
#include <utility>

#include "lua/mods/mod_api.hpp"

namespace gentity::lua {

template <>
struct EnumNames<BotGoalKind> {
  static constexpr std::string_view type = "BotGoalKind";
  static constexpr auto names = std::to_array<std::string_view>({"touch", "attack", "guard", "escort"});
};

template <>
struct EnumNames<BotRole> {
  static constexpr std::string_view type = "BotRole";
  static constexpr auto names = std::to_array<std::string_view>({"any", "attacker", "defender"});
};

template <>
struct TableOf<BotGoal> {
  static constexpr std::string_view type = "BotGoal";
  static void entries(auto& entry, BotGoal& goal) {
    constexpr double longest_name = 64;
    entry({"kind?", "By default touch."}, goal.kind);
    entry({"entity?", "An enemy or a dropped item has to be seen first."}, goal.entity);
    entry({"place?", "The goal itself, or where to look for the entity."}, goal.place);
    entry({"radius?", 0, 100'000, "How near to guard or escort. By default 300."}, goal.radius);
    entry({"priority?", 0, 100, "By default 50. From 80 up, a bot makes no detours."}, goal.priority);
    entry({"role?", "By default any."}, goal.role);
    entry({"most_bots?", 0, max_clients, "Of one team. By default 0, which is no limit."}, goal.most_bots);
    entry({"name?", 0, longest_name, "What the inspector shows."}, goal.name);
  }
};

namespace {

std::vector<BotGoal> ask_for_goals(const Level& level, const ModFunction& function, Entity bot) {
  ModSandbox& mod = *function.mod;
  // Bots ask between steps, and a replay does not. So the call may leave no trace, not even in the mod's budget.
  const bool is_between_steps = !mod.is_running();
  const std::int64_t spent = mod.instructions_in_step;
  const char* const outer =
      std::exchange(mod.why_read_only, "a function that gives bots goals may only look, since it is not recorded");
  std::optional<std::vector<BotGoal>> goals = ask_mod<std::vector<BotGoal>>(const_cast<Level&>(level), function, bot);
  mod.why_read_only = outer;
  if (is_between_steps) mod.instructions_in_step = spent;
  return std::move(goals).value_or(std::vector<BotGoal>());
}

void mod_bot_goals(Registry& registry, ModFunction function) { add_bot_goals(registry, goal_source(function)); }

}  // namespace

BotGoalSource goal_source(const ModFunction& function, BotGoalSource base) {
  return [function, base = std::move(base)](const Level& level, Entity bot, std::vector<BotGoal>& goals) {
    if (base) base(level, bot, goals);
    std::ranges::move(ask_for_goals(level, function, bot), std::back_inserter(goals));
  };
}

void declare_bot_goal_calls(Api& api) {
  api.function({.name = "mod.bot_goals",
                .arguments = {Argument("goals").typed(goal_function_type)},
                .binds = "add_bot_goals",
                .help = "Declares a function that says what a bot could do now. It can only read."},
               mod_bot_goals);
  api.function({.name = "Entity:bot_goals",
                .on = EntityFilter::player,
                .binds = "bot_goals",
                .help = "The goals that the game type and the mods have for the player.",
                .cost = 500},
               bot_goals);
}

}  // namespace gentity::lua
