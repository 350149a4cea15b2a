// Spectators and the eliminated, who fly freely or follow another player.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

struct SpectatorSettings {
  static constexpr std::string_view part_name = "spectator_settings";

  int lock = 0;

  void declare(Fields& fields);
};

void run_spectator_command(Level& level, Entity spectator, const Command& command);
void end_spectator_frame(Level& level, Entity spectator);

/// Watches the next playing client, upward for a `step` of 1 and downward for -1.
void follow_next(Level& level, Entity spectator, int step);
void stop_following(Level& level, Entity spectator);
/// As `stop_following`, at the spectator's own wish. That also ends what they chose with the `team` command.
void fly_freely(Level& level, Entity spectator);

}  // namespace gentity::arena
