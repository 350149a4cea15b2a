// When a client's commands are played, and what others see of a player whose commands are late.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

struct CommandTimingSettings {
  static constexpr std::string_view part_name = "command_timing_settings";

  bool synchronous = false;
  bool smooth = false;
  bool lightning_leads = true;

  void declare(Fields& fields);
};

inline const CommandTimingSettings& command_timing(const Level& level) {
  return level.get<CommandTimingSettings>(world_entity);
}

/// Plays the player's latest command at once, unless `g_synchronousClients` is on.
void receive_command(Level& level, Entity player);
/// If it is, plays each player's latest keys up to the frame's time.
void run_synchronous_commands(Level& level);

/// With `g_smoothClients`, shows others where the player would be after this many frames with the same keys.
void extrapolate_player(Level& level, Entity player, int frames);

}  // namespace gentity::arena
