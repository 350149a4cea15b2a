// The extra points for a kill in the game types with bases. A type tries those that it has, and the first one counts.
#pragma once

#include <optional>

#include "gentity/level.hpp"

namespace gentity::arena {

inline constexpr float defence_radius = 1000;

/// Whether a player is within `defence_radius` of a place, and potentially visible from it.
bool is_near(const Level& level, Entity player, Vec3 place);

/// Gives the points for killing a carrier, and forgets who of the killer's team has hurt one.
void reward_carrier_kill(Level& level, Entity victim, Entity killer, int points);
/// Gives points and the defend award.
void reward_defence(Level& level, Entity victim, Entity killer, int points);
/// Gives 1 and the award if the killer or the victim is near the base. Returns whether it has.
bool reward_base_defence(Level& level, Entity victim, Entity killer, std::optional<Vec3> base);
/// A `GameType::kill` hook that gives this for the killer's own flag, in a type in which a map's flags merely stand.
void reward_flag_defence(Level& level, Entity victim, const Hit& hit);

/// Notes that an enemy has hurt a carrier. Whoever kills that enemy soon has protected the carrier.
void note_hurt_carrier(Level& level, Entity carrier, Entity attacker);
/// Gives 2 and the award for that. Returns whether it has.
bool reward_revenge(Level& level, Entity victim, Entity killer);

/// If a carrier has died within 200 of where they would have scored, they and their killer hear of it.
void check_near_capture(Level& level, Entity carrier, Entity killer, Vec3 goal);

}  // namespace gentity::arena
