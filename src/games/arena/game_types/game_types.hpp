// OpenArena's game types. Each is written with the public API alone, as a mod's would be.
#pragma once

#include "gentity/game_type.hpp"

namespace gentity::arena {

void declare_free_for_all(Registry& registry);
void declare_tournament(Registry& registry);
void declare_team_deathmatch(Registry& registry);
/// This declares the flags, which most of the later types use.
void declare_capture_the_flag(Registry& registry);
void declare_one_flag(Registry& registry);
/// This declares the obelisks' bodies, which harvester has too.
void declare_overload(Registry& registry);
void declare_harvester(Registry& registry);
/// This declares what the next two share with it, so it comes first.
void declare_elimination(Registry& registry);
void declare_ctf_elimination(Registry& registry);
void declare_last_man_standing(Registry& registry);
void declare_double_domination(Registry& registry);
void declare_domination(Registry& registry);

}  // namespace gentity::arena
