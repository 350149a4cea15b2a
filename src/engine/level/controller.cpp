#include "gentity/controller.hpp"

#include "engine/level/client.hpp"

namespace gentity {

Command IdleController::next_command(const PlayerView& view) {
  const auto* client = view.level != nullptr ? view.level->find<Client>(view.player) : nullptr;
  if (client == nullptr) return {};
  return {.angles = client->command.angles, .weapon = static_cast<std::uint8_t>(client->state.weapon)};
}

Command send_command(Level& level, int client, Controller& controller, Time time) {
  // The level refuses the command of a client who has not joined.
  const Entity player = level.player(client);
  Command command = player ? controller.next_command({time, &level, player}) : Command{};
  command.time = time;
  level.apply(input::Move{client, command});
  return command;
}

}  // namespace gentity
