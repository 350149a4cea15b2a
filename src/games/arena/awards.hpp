// Medals, and the lines of `games.log` from which statistics tools count them and kills.
#pragma once

#include "engine/level/client.hpp"
#include "gentity/arena.hpp"

namespace gentity::arena {

inline constexpr std::uint32_t award_flags = entity_flag::award_excellent | entity_flag::award_gauntlet |
                                             entity_flag::award_capture | entity_flag::award_impressive |
                                             entity_flag::award_defend | entity_flag::award_assist;

void declare_awards(Registry& registry);
/// Call this when a bot enters the game.
void note_bot_entry(Level& level);

/// Counts a medal, and shows it over the player for two seconds, in place of any other.
void count_award(Level& level, Entity player, Award award);

/// Logs the challenges that count a player's kill of an enemy.
void log_kill_challenges(Level& level, Entity victim, Entity killer, Means means);

}  // namespace gentity::arena
