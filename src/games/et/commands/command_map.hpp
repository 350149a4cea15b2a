// The command map and the compass: where objectives, team mates, sighted enemies and mines are.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// Sends each client on the network what its team knows. Spectators get both teams' objectives.
void send_command_maps(Level& level);

}  // namespace gentity::et
