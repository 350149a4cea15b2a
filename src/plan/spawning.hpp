// Dying on purpose, and where a team comes back.
#pragma once

#include "plan/actor.hpp"

namespace gentity::plan {

/// Has a dead player give up, and plays until they have spawned again.
void wait_for_respawn(Actor& actor, const std::string& deed);

/// Kills the player and waits for their next life. In W:ET `area` picks a spawn area by its description; if it is empty
/// they spawn in the team's default. Throws `UnmetExpectation` if the player appears in another.
void respawn(Actor& actor, std::string_view area = {});

/// The descriptions of W:ET's spawn areas, in the order of the spawn menu.
std::vector<std::string> spawn_area_names(const Level& level);

/// The description of the W:ET spawn area in which a player who joins the team now would appear. Empty if there is no
/// area or no spot. This changes nothing.
std::string default_spawn_area(Level& level, Team team);

}  // namespace gentity::plan
