// Anti-warp. When a client's commands arrive in a burst, they are played at the pace of the frames, so that others do
// not see the player jump ahead. On a good connection nothing ever waits.
#pragma once

#include <vector>

#include "gentity/level.hpp"

namespace gentity::et {

/// A part of a player who has a client, under `legacy`.
struct LateCommands {
  static constexpr std::string_view part_name = "late_commands";

  std::vector<Command> waiting;
  int ahead_ms = 0;       ///< How far the player's movement has run ahead of the frames.
  int silent_frames = 0;  ///< Since the latest command.

  void declare(Fields& fields);
};

/// Plays the commands that `run_player_command` has held back and that may now go on, and marks the players who have
/// fallen silent. Call it in each frame.
void play_late_commands(Level& level);

/// How much of the player's time is waiting.
Time late_command_time(const Level& level, Entity player);

}  // namespace gentity::et
