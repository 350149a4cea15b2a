// The movement of whichever game is running, for a player who is in no level.
#pragma once

#include "games/et/movement/player_move.hpp"
#include "gentity/level.hpp"

namespace gentity::nav {

/// The settings that change how players move.
struct Movement {
  GameKind game = GameKind::arena;
  int gravity = 0;
  int speed = 0;
  int dmflags = 0;
  int fixed_slice_ms = 0;
  bool round_velocity = true;
  Edition edition = Edition::v2_60;
  et::MoveSettings et_settings;
  Contents also_solid = 0;  ///< What stops these players, and not others.

  [[nodiscard]] const Bounds& box(bool crouched) const;
  [[nodiscard]] float eye_height() const;
  /// How far under the surface the feet are of a swimmer whose eyes are just above it.
  [[nodiscard]] float floating_depth() const { return eye_height() - box(false).mins.z - 6; }
  /// Whether a drop from this height on to hard ground kills.
  [[nodiscard]] bool is_fatal_fall(float height) const;
  [[nodiscard]] bool capsule() const { return game == GameKind::et; }
  /// The share of `speed` that a running player has.
  [[nodiscard]] float running_share() const;
  [[nodiscard]] float running_speed() const { return static_cast<float>(speed) * running_share(); }

  void declare(Fields& fields);
  friend bool operator==(const Movement&, const Movement&) = default;
};

/// An arena map can have brushes that stop only bots.
enum class Travellers : std::uint8_t { people, bots };

Movement movement_of(const Level& level, Travellers travellers = Travellers::people);

/// All that movement reads and writes of a player.
struct Body {
  PlayerState state;
  et::Stance stance;
  Time time{};  ///< Of the latest command.
  Bounds box;
  int water_level = 0;
  Contents water_type = 0;
  float speed_scale = 1;  ///< The share of the speed that the weapon in hand leaves.
  bool flies = false;
  float damage = 0;  ///< Taken since the body was made.

  [[nodiscard]] bool floats() const { return water_level >= 2 || flies; }
  /// Whether the player can stay where they are.
  [[nodiscard]] bool is_supported() const { return state.ground || floats(); }
};

/// A copy of a level's player, whose next command starts at `now`.
Body body_of(const Level& level, Entity player, Time now);

/// Plays a command, and adds its fall damage to the body's.
void move_body(const CollisionSpace& space, const Movement& movement, Body& body, const Command& command);

}  // namespace gentity::nav
