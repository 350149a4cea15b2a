#include "games/arena/spectator.hpp"

#include <utility>

#include "engine/collision/space.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/command.hpp"
#include "games/arena/player.hpp"

namespace gentity::arena {
namespace {

constexpr int spectator_speed = 400;

const Client* playing(const Level& level, int number) {
  const auto* client = level.find<Client>(level.player(number));
  return client != nullptr && client->team != Team::spectator ? client : nullptr;
}

}  // namespace

void run_spectator_command(Level& level, Entity spectator, const Command& command) {
  auto& client = level.get<Client>(spectator);
  const auto& persistent = level.get<ClientPersistent>(spectator);
  if (persistent.followed < 0) {
    client.state.move_type = MoveType::spectator;
    client.state.speed = spectator_speed;
    move_player(space_of(level), client.state, command, move_options(level, spectator, mask::dead_solid));
    level.net(spectator).origin = client.state.origin;
    touch_triggers(level, spectator, client);
    level.unlink(spectator);
  }
  const std::uint16_t pressed = command.buttons & ~persistent.buttons;
  if ((pressed & button::attack) != 0) follow_next(level, spectator, 1);
  if ((pressed & button::use_holdable) != 0) stop_following(level, spectator);
}

void end_spectator_frame(Level& level, Entity spectator) {
  const int followed = level.get<ClientPersistent>(spectator).followed;
  if (followed < 0) return;
  const Client* subject = playing(level, followed);
  if (subject == nullptr) return stop_following(level, spectator);
  PlayerState& state = level.get<Client>(spectator).state;
  state = subject->state;
  state.move_flags |= move_flag::following;
}

void follow_next(Level& level, Entity spectator, int step) {
  int& followed = level.get<ClientPersistent>(spectator).followed;
  int number = std::max(followed, 0);
  for (int tried = 0; tried < max_clients; ++tried) {
    number = (number + step + max_clients) % max_clients;
    if (playing(level, number) == nullptr) continue;
    followed = number;
    return;
  }
}

void stop_following(Level& level, Entity spectator) {
  if (std::exchange(level.get<ClientPersistent>(spectator).followed, -1) < 0) return;
  // The spectator flies on from the followed player's position and view, and keeps nothing else of that player's state.
  auto& client = level.get<Client>(spectator);
  PlayerState& state = client.state;
  state = {.command_time = state.command_time,
           .client = static_cast<int>(spectator.slot),
           .move_type = MoveType::spectator,
           .flags = state.flags & entity_flag::teleport,
           .origin = state.origin,
           .view_angles = state.view_angles,
           .events = {.sequence = state.events.sequence},
           .max_health = full_health};
  refresh_player_state(level, spectator, client);
  set_view(level, spectator, state.view_angles);
}

}  // namespace gentity::arena
