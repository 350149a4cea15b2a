#include "gentity/bot_goals.hpp"

#include "engine/core/definitions.hpp"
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
  if (const BotGoalSource& own = game_type(level).bot_goals) own(level, bot, goals);
  if (const auto* sources = definitions_of(level).find_table<BotGoalSources>()) {
    for (const BotGoalSource& source : sources->all) source(level, bot, goals);
  }
  return goals;
}

}  // namespace gentity
