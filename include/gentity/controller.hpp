// What plays a player: an input script, a test, a route's follower, a bot or a load client.
#pragma once

#include "gentity/player_state.hpp"

namespace gentity {

class Level;

/// What a controller may read to choose a command.
struct PlayerView {
  Time time{};                   ///< The time that the command will have.
  const Level* level = nullptr;  ///< Null for a client on the network, which has no level.
  Entity player;                 ///< A player of `level`.
};

/// Chooses one player's commands. It only reads the level, and its commands reach the level as inputs. So a recording
/// replays without the controller.
class Controller {
 public:
  virtual ~Controller() = default;

  /// The keys and the view to hold until `view.time`. The caller sets the command's `time`.
  virtual Command next_command(const PlayerView& view) = 0;
};

/// Repeats one command until its owner changes it.
class HeldKeys final : public Controller {
 public:
  Command next_command(const PlayerView& /*view*/) override { return keys; }

  Command keys;
};

/// Presses nothing, and keeps the player's view and weapon. A player falls and touches triggers only on a command.
class IdleController final : public Controller {
 public:
  Command next_command(const PlayerView& view) override;
};

/// Asks the controller for a client's command, applies it as an `input::Move`, and returns it. `time` is usually
/// `Level::next_frame_time`. Throws `InputError` if the client has not joined.
Command send_command(Level& level, int client, Controller& controller, Time time);

/// The `Command::angles` that make a player look along these angles, which are in degrees.
constexpr std::array<std::uint16_t, 3> command_angles(const PlayerState& state, Vec3 angles) {
  const auto turns = [&](float degrees, std::size_t axis) {
    return static_cast<std::uint16_t>(angle_to_short(degrees) - (state.delta_angles.at(axis) & 65535));
  };
  return {turns(angles.x, 0), turns(angles.y, 1), turns(angles.z, 2)};
}

}  // namespace gentity
