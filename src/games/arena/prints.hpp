// Text for clients' screens.
#pragma once

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "gentity/level.hpp"

namespace gentity::arena {

/// Prints a line in the player's console.
inline void print_to(Level& level, Entity player, const std::string& line) {
  outbox_of(level).send(static_cast<int>(player.slot), "print " + quoted_argument(line + '\n'));
}

inline void print_to_all(Level& level, const std::string& line) {
  outbox_of(level).send(ServerCommand::everyone, "print " + quoted_argument(line + '\n'));
}

inline void center_print_to(Level& level, Entity player, const std::string& line) {
  outbox_of(level).send(static_cast<int>(player.slot), "cp " + quoted_argument(line + '\n'));
}

/// Shows a line in the middle of every client's screen.
inline void center_print(Level& level, const std::string& line) {
  outbox_of(level).send(ServerCommand::everyone, "cp " + quoted_argument(line + '\n'));
}

}  // namespace gentity::arena
