// Goals for bots. A game type gives its own in `GameType::bot_goals`, and any mod can add more:
//
//   add_bot_goals(registry, [](const Level& level, Entity /*bot*/, std::vector<BotGoal>& goals) {
//     for (const Entity hill : entities_of_class(level, "hill"))
//       goals.push_back({.kind = BotGoalKind::guard, .entity = hill, .name = "hold the hill"});
//   });
//
// Each bot asks about once a second, and takes the goal of the highest priority that is open to it; among equals, the
// nearest. It fights, dodges and fetches items on the way. With no goal it roams and fights.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gentity/level.hpp"

namespace gentity {

enum class BotGoalKind : std::uint8_t {
  touch,   ///< Go and touch it.
  attack,  ///< Go where it can be seen, and shoot it.
  guard,   ///< Stay within `radius` of it, and watch the approaches.
  escort,  ///< Follow it at up to `radius`.
};

/// The bots of a team share these two roles out among themselves.
enum class BotRole : std::uint8_t { any, attacker, defender };

/// From this priority up, a bot makes no detours and does not stop to fight.
inline constexpr int urgent_priority = 80;

struct BotGoal {
  BotGoalKind kind = BotGoalKind::touch;
  /// A bot knows where the map's entities and its team mates are. It does not know where an enemy or a dropped item is
  /// until one of its team has seen it, and meanwhile goes to `place`, or else passes the goal over.
  Entity entity;
  std::optional<Vec3> place;  ///< The goal itself, if there is no entity.
  float radius = 300;
  int priority = 50;  ///< From 0 to 100.
  BotRole role = BotRole::any;
  int most_bots = 0;  ///< No more of a team's bots than this take the goal. 0 is no limit.
  std::string name;   ///< What the inspector shows, such as "return the flag".
};

/// Adds to `goals` what this bot could do now. It is called between frames and is not recorded, so it can only read.
using BotGoalSource = std::function<void(const Level&, Entity bot, std::vector<BotGoal>& goals)>;

void add_bot_goals(Registry& registry, BotGoalSource source);

/// The goals that the game type and the mods have for a player.
std::vector<BotGoal> bot_goals(const Level& level, Entity bot);

}  // namespace gentity
