// What a wounded player sees and can do while they wait for a medic.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// After each command of a wounded player: turns their view to a medic, and lets them give up.
void wait_for_medic(Level& level, Entity player, const Command& command);

/// At the end of a frame: sends a wounded player to limbo who is beyond help, or has waited as long as the server
/// allows.
void end_hopeless_wait(Level& level, Entity player);

}  // namespace gentity::et
