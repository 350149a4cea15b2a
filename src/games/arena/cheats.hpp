// The commands that `sv_cheats` allows. Each is given the text that followed the command's name.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

void cheat_give(Level& level, Entity player, std::string_view what);
void cheat_god(Level& level, Entity player, std::string_view rest);
void cheat_noclip(Level& level, Entity player, std::string_view rest);
void cheat_set_view_position(Level& level, Entity player, std::string_view place);
void cheat_no_target(Level& level, Entity player, std::string_view rest);

void declare_cheats(Registry& registry);
/// Whether the player has asked, with `notarget`, that bots leave them alone in this life.
bool is_no_target(const Level& level, Entity player);

}  // namespace gentity::arena
