// A command's movement in the world's axes, so that it can be made with any view.
#pragma once

#include <optional>

#include "gentity/player_state.hpp"

namespace gentity::nav {

struct Pace {
  Vec3 wish;    ///< The direction to push in, with a length from 0 to 1. It is level unless the player swims or flies.
  Vec3 course;  ///< In a plain run, the velocity that `wish` is meant to give, as a share of the top speed.
  std::int8_t up = 0;
  std::optional<Vec3> view;   ///< The angles that a ladder, a shore, a door or a switch asks for.
  std::uint16_t buttons = 0;  ///< To be pressed once the player has that view.
  std::optional<std::uint8_t> weapon;
  bool floats = false;    ///< The player swims or flies.
  bool is_exact = false;  ///< Part of a jump or the like, which any other key would spoil.
  bool waits = false;     ///< For a lift, a door or a train, or on one.
};

/// The `wish` and `up` of a command whose view is level.
Pace pace_of(const Command& command, const PlayerState& player, bool floats);

/// Sets a command's `forward`, `right` and `up` for a player whose view has this forward axis.
void press_keys(Command& command, const Pace& pace, Vec3 forward);

/// The `wish` that best turns a player's level velocity into `wanted`, on the ground or in the air.
Vec3 push_toward(const PlayerState& player, Vec3 wanted, Time span);

/// The wished velocity that takes `from` to `wanted`. The game adds at most `rate * seconds * wish`, and only up to the
/// wished speed along the wish.
Vec3 wish_to_reach(Vec3 from, Vec3 wanted, float rate, float seconds);
/// The same on the ground, where friction acts first.
Vec3 wish_on_ground(Vec3 velocity, Vec3 wanted, float seconds);

/// A share from -1 to 1 as a movement key.
std::int8_t key_of_share(float share);

}  // namespace gentity::nav
