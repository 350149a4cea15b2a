// All that a client is told of its own player, or of the one whom it follows.
#pragma once

#include <array>

#include "games/et/movement/player_move.hpp"
#include "games/et/players/readout.hpp"
#include "games/et/weapons/inventory.hpp"

namespace gentity::et {

struct Appearance;

/// What `move_player` reads and writes, with the weapon in hand.
struct PredictedState {
  PlayerState state;
  Stance stance;
  Inventory inventory;
  Time charge_empty_at{};
};

/// The places in `PlayerStatus::powerups`, which are also the bits of a player's `NetState::powerups`.
namespace powerup_slot {
inline constexpr std::size_t protection = 1;
inline constexpr std::size_t axis_objective = 5;
inline constexpr std::size_t allied_objective = 6;
inline constexpr std::size_t disguise = 7;
inline constexpr std::size_t uniform_class = 8;  ///< This and the next two are the bits of the class.
inline constexpr std::size_t adrenaline = 11;
}  // namespace powerup_slot

using Powerups = std::array<Time, 16>;

struct PlayerStatus {
  PredictedState predicted;
  Team team = Team::spectator;
  PlayerClass player_class = PlayerClass::soldier;
  int experience = 0;
  int revives = 0;
  int respawns_left = -1;
  int waves_to_sit_out = 0;
  Powerups powerups{};  ///< When each ends. One that does not end is just not 0.
  Mount mount = Mount::none;
  bool fallen = false;  ///< Wounded, or in limbo.
  bool in_limbo = false;
  Time burnt_at{};
  Readout readout;
  int waiting_ms = 0;  ///< Of commands that came late.
};

/// The player whom this one follows, or else this one.
Entity viewed_player(const Level& level, Entity player);

/// A follower's is the subject's, with the follower's own score and what their limbo menu shows.
PlayerStatus player_status(const Level& level, Entity player);

Powerups powerups_of(const Level& level, Entity player);

/// Adds what others see of a player beyond the networked part.
void show_player(const Level& level, Entity player, Appearance& shown);

}  // namespace gentity::et
