// Pauses: a team's timeout, or a referee's. Level time stands still, so nothing has to be put off.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// A server sends this console command once a second while its level is paused, since the level's own clock has
/// stopped.
inline constexpr std::string_view pause_tick_command = "pausetick";

/// `pause`, `timeout`, `unpause` and `timein`.
void declare_pause_commands(Registry& registry);

/// `Team::free` is a referee. These two return why they refuse, or else an empty text.
std::string why_cannot_pause(const Level& level, Team team);
std::string why_cannot_resume(const Level& level, Team team);

void begin_pause(Level& level, Team team);
/// On a server, play goes on after a short countdown. Without one it goes on at once.
void resume_play(Level& level);
/// At once. It does nothing unless the match itself has paused the level.
void end_pause(Level& level);
void count_pause_second(Level& level);

}  // namespace gentity::et
