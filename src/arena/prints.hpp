// Text for clients' screens.
#pragma once

#include "game/level_state.hpp"

namespace gentity::arena {

/// A line in the console.
inline void print_to(Level& level, Entity player, const std::string& line) {
  outbox_of(level).send(static_cast<int>(player.slot), "print " + quoted_argument(line + '\n'));
}

inline void print_to_all(Level& level, const std::string& line) {
  outbox_of(level).send(ServerCommand::everyone, "print " + quoted_argument(line + '\n'));
}

/// A line in the middle of the screen.
inline void proclaim(Level& level, const std::string& line) {
  outbox_of(level).send(ServerCommand::everyone, "cp " + quoted_argument(line + '\n'));
}

}  // namespace gentity::arena
