// What the phase of the match allows.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// True from the end of the countdown until the intermission.
bool is_playing(const Level& level);
bool is_counting_down(const Level& level);
/// In the warm-up or the countdown.
bool is_before_play(const Level& level);

/// Whether deeds earn skill points. They do not before play, or in last man standing.
bool gives_points(const Level& level);

/// Why `match_warmupDamage` keeps the attacker from harming the target; empty if it does not.
std::string_view why_no_damage(const Level& level, Entity target, Entity attacker);

}  // namespace gentity::et
