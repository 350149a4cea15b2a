// W:ET's stock game types. Each is one file.
#pragma once

#include "gentity/game_type.hpp"

namespace gentity::et {

/// The others are made from this one, so it is declared first. It is the default, too.
void declare_objective(Registry& registry);
void declare_stopwatch(Registry& registry);
void declare_campaign(Registry& registry);
void declare_last_man_standing(Registry& registry);
void declare_map_voting(Registry& registry);

/// The hooks of the objective round, under another name.
GameType objective_round(std::string name, std::string title);

}  // namespace gentity::et
