#include "games/arena/spectator.hpp"

#include <utility>

#include "engine/collision/space.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/command.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"

namespace gentity::arena {
namespace {

constexpr int spectator_speed = 400;
/// The move flag with which a client keeps its scoreboard open.
constexpr std::uint32_t shows_scoreboard = 8192;

/// The values of `elimination_lockspectator`.
enum class SpectatorLock : std::uint8_t { none, follow_only_team, must_follow_team };

SpectatorLock lock_on(const Level& level, Entity watcher) {
  if (!level.get<ClientPersistent>(watcher).eliminated || !is_team_game(level)) return SpectatorLock::none;
  return static_cast<SpectatorLock>(std::clamp(level.get<SpectatorSettings>(world_entity).lock, 0, 2));
}

/// The client of this number, if the watcher may follow them.
const Client* subject_for(const Level& level, Entity watcher, int number) {
  const Entity subject = level.player(number);
  const auto* client = level.find<Client>(subject);
  if (client == nullptr || client->team == Team::spectator || level.get<ClientPersistent>(subject).eliminated)
    return nullptr;
  return lock_on(level, watcher) == SpectatorLock::none || same_team(level, watcher, subject) ? client : nullptr;
}

}  // namespace

void SpectatorSettings::declare(Fields& fields) {
  fields.setting("elimination_lockspectator", lock,
                 "1 lets the eliminated follow only team mates; with 2 they must follow one.",
                 {SettingRules::announced, 0, 2});
}

void run_spectator_command(Level& level, Entity spectator, const Command& command) {
  auto& client = level.get<Client>(spectator);
  const auto& persistent = level.get<ClientPersistent>(spectator);
  if (level.get<ClientSession>(spectator).watching == Watching::scoreboard) {
    client.state.move_flags |= shows_scoreboard;
    return;
  }
  const bool must_follow = lock_on(level, spectator) == SpectatorLock::must_follow_team;
  if (must_follow && persistent.followed < 0) follow_next(level, spectator, 1);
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
  if ((pressed & button::use_holdable) != 0 && !must_follow) fly_freely(level, spectator);
}

void end_spectator_frame(Level& level, Entity spectator) {
  const auto& persistent = level.get<ClientPersistent>(spectator);
  if (persistent.followed < 0) return;
  const bool must_follow = lock_on(level, spectator) == SpectatorLock::must_follow_team;
  if (must_follow && subject_for(level, spectator, persistent.followed) == nullptr) follow_next(level, spectator, 1);
  const Client* subject = subject_for(level, spectator, persistent.followed);
  if (subject == nullptr) return stop_following(level, spectator);
  PlayerState& state = level.get<Client>(spectator).state;
  const Standing own = state.standing;
  state = subject->state;
  if (persistent.eliminated) state.standing = own;
  state.move_flags |= move_flag::following;
}

void follow_next(Level& level, Entity spectator, int step) {
  int& followed = level.get<ClientPersistent>(spectator).followed;
  int number = std::max(followed, 0);
  for (int tried = 0; tried < max_clients; ++tried) {
    number = (number + step + max_clients) % max_clients;
    if (subject_for(level, spectator, number) == nullptr) continue;
    followed = number;
    return;
  }
}

void fly_freely(Level& level, Entity spectator) {
  level.get<ClientSession>(spectator).watching = Watching::freely;
  player_state_of(level, spectator).move_flags &= ~shows_scoreboard;
  stop_following(level, spectator);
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
           .max_health = full_health,
           .standing = client.team != Team::spectator ? state.standing : Standing{}};
  refresh_player_state(level, spectator, client);
  set_view(level, spectator, state.view_angles);
}

}  // namespace gentity::arena
