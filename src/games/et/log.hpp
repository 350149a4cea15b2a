// The lines of a W:ET server's log, which statistics programs read. Any bytes may be passed as a text: it stays on its
// line. Players are written as their client numbers. A deed that no player has done makes no line.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void log_line(Level& level, std::string_view line);

/// Such as `Repair: 3`, `Medic_Revive: 3 5` and `Dynamite_Plant: 3 the Main Gate`.
void log_deed(Level& level, std::string_view deed, Entity doer);
void log_deed(Level& level, std::string_view deed, Entity doer, Entity other);
void log_deed(Level& level, std::string_view deed, Entity doer, std::string_view objective);
void log_item(Level& level, Entity player, std::string_view classname);
/// The verb is `stole`, `returned`, `planted` or `defused`.
void log_popup(Level& level, Team team, std::string_view verb, std::string_view objective);
/// A killer who is not a player counts as the world. `means` and its name are ET: Legacy's.
void log_kill(Level& level, Entity killer, Entity victim, int means, std::string_view means_name);

}  // namespace gentity::et
