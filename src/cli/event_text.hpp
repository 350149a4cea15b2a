// The timeline's words for entities and events.
#pragma once

#include <string>

#include "gentity/level.hpp"

namespace gentity::cli {

// Call these as the event happens, while its entity is still there. Both give text that is safe for a terminal.

/// Names the event's entity, as in `func_door 82 'gate'` or `player 0 'Able'`.
std::string subject_of(const Level& level, const LogEvent& event);

/// Says what happened, as in "is used by func_button 81". A mod's own kind of event is printed as it is.
std::string action_of(const Level& level, const LogEvent& event);

/// The same for a recorded event, without the details that need the level.
std::string subject_of(const LogEvent& event, std::string_view name);
std::string action_of(const LogEvent& event);

}  // namespace gentity::cli
