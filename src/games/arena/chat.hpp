// What players say to each other.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

void say(Level& level, Entity speaker, std::string_view words);
/// Outside team games, the message goes to everyone.
void say_to_team(Level& level, Entity speaker, std::string_view words);
/// Sends a private message. The speaker gets a copy.
void tell(Level& level, Entity speaker, Entity listener, std::string_view words);
/// For the game's own phrases.
void tell_unlogged(Level& level, Entity speaker, Entity listener, std::string_view words);

}  // namespace gentity::arena
