#include "games/arena/command_timing.hpp"

#include "engine/collision/space.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/command.hpp"

namespace gentity::arena {

void CommandTimingSettings::declare(Fields& fields) {
  fields.key("g_synchronousClients", synchronous, "Players move once a frame, and clients do not predict.");
  fields.key("g_smoothClients", smooth, "A player whose commands are late is shown moving on, for up to two frames.");
  fields.key("g_lagLightning", lightning_leads,
             "With `g_delagHitscan`, lightning is rewound 50 ms less than a bullet.");
}

void receive_command(Level& level, Entity player) {
  if (!command_timing(level).synchronous) run_command(level, player);
}

void run_synchronous_commands(Level& level) {
  if (joined_clients(level) == 0 || !command_timing(level).synchronous) return;
  for_each_player(level, [&](Entity player, Client& client) {
    client.command.time = level.now();
    run_command(level, player);
  });
}

void extrapolate_player(Level& level, Entity player, int frames) {
  const auto& client = level.get<Client>(player);
  if (!command_timing(level).smooth || client.state.move_type != MoveType::normal) return;
  const LevelClock& clock = clock_of(level);
  PlayerState ahead = client.state;
  Command command = client.command;
  command.time = ahead.command_time + frames * (clock.now - clock.previous);
  move_player(space_of(level), ahead, command, move_options(level, player, mask::player_solid));
  level.net(player).pos.base = truncated(ahead.origin);
}

}  // namespace gentity::arena
