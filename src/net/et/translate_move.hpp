// Between a usercmd of protocol 84 and the level's `Command`.
#pragma once

#include "gentity/player_state.hpp"
#include "net/et/states.hpp"

namespace gentity::net::et {

/// A weapon that ET: Legacy does not have becomes none.
Command command_from(const WireMove& move);
WireMove wire_move(const Command& command);

}  // namespace gentity::net::et
