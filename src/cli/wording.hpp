// The timeline's words for entities and events.
#pragma once

#include <string>

#include "gentity/level.hpp"

namespace gentity::cli {

// Call these as the event happens, while its entity is still there. Both give text that is safe for a terminal.

/// Such as `func_door 82 'gate'` or `player 0 'Able'`.
std::string subject_of(const Level& level, const LogEvent& event);

/// Such as "is used by func_button 81". A kind that a mod has made up stands for itself.
std::string deed_of(const Level& level, const LogEvent& event);

/// The same for an event of the past, without what only the level could add.
std::string subject_of(const LogEvent& event, std::string_view name);
std::string deed_of(const LogEvent& event);

}  // namespace gentity::cli
