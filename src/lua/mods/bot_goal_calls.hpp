// Lua functions that give bots goals.
#pragma once

#include "gentity/bot_goals.hpp"
#include "lua/mods/declarations.hpp"

namespace gentity::lua {

inline constexpr std::string_view goal_function_type = "fun(bot: Entity): (BotGoal[]?)";

/// Adds the goals of `base`, if there is one, and then those that the function returns. The function can only read.
BotGoalSource goal_source(const ModFunction& function, BotGoalSource base = {});

}  // namespace gentity::lua
