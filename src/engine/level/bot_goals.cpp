#include "gentity/bot_goals.hpp"

#include "engine/core/definitions.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/level_access.hpp"
#include "gentity/game_type.hpp"
#include "gentity/player.hpp"

namespace gentity {
namespace {

struct BotGoalSources {
  std::vector<BotGoalSource> all;
};

}  // namespace

void add_bot_goals(Registry& registry, BotGoalSource source) {
  if (!source) throw CallError("add_bot_goals needs a function");
  registry.definitions().table<BotGoalSources>().all.push_back(std::move(source));
}

std::vector<BotGoal> bot_goals(const Level& level, Entity bot) {
  if (!is_player(level, bot)) throw CallError("only a player has goals");
  std::vector<BotGoal> goals;
  // Reporting a fault changes nothing of a level's state.
  auto& reports = const_cast<Level&>(level);
  const auto ask = [&](const BotGoalSource& source) {
    if (!source || too_deep(reports, bot)) return;
    const CallScope nested(reports);
    try {
      source(level, bot, goals);
    } catch (const CallError& error) {
      report_call_error(reports, bot, error);
    }
  };
  ask(game_type(level).bot_goals);
  if (const auto* sources = definitions_of(level).find_table<BotGoalSources>()) {
    for (const BotGoalSource& source : sources->all) ask(source);
  }
  return goals;
}

}  // namespace gentity
