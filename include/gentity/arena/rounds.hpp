// What the arena game's types need in order to play in rounds; see also `RoundRules`. As in arena.hpp, each call throws
// `CallError` in a level of another game, and for an entity that is not the player that it needs.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

// Players.

/// Puts a player out of the round without a death. A dead one leaves a corpse. They stay on their team with no health,
/// and fly or follow those who are still in, until `respawn` or `respawn_quietly`.
void eliminate(Level& level, Entity player);
bool is_eliminated(const Level& level, Entity player);
/// Begins a new life for a living, dead or eliminated player, with no corpse and no teleport effect.
void respawn_quietly(Level& level, Entity player);

/// While locked, a player can neither fire, change weapons nor use a holdable, and their health and armor do not run
/// down. Clients predict it. It lasts until the player's next life.
void lock_weapons(Level& level, Entity player, bool locked);
bool weapons_are_locked(const Level& level, Entity player);

/// Adds to the score of all who play and are not eliminated, before any limit is checked.
void reward_survivors(Level& level, int points);

/// Explodes every proximity mine in the next frame.
void set_off_mines(Level& level);

// The round.

struct Round {
  int number = 1;  ///< What `round_number` gives.
  /// Clients count down to it, and time the round from it. With `forced_respawns`, lava and slime kill at once before
  /// it.
  Time starts_at{};
  bool live = false;  ///< While it is, the eliminated of a team game are listed below the rest.
};

/// Until `set_round` is called, it is round 1 and not live, with a start time of 0.
Round current_round(const Level& level);
void set_round(Level& level, const Round& round);
/// Tells all clients the teams' scores and the round's start time. They show it in types 8 to 10.
void announce_round(Level& level);
/// Tells all clients who attacks. They show it in type 9, while `elimination_ctf_oneway` is on.
void show_attacking_team(Level& level, Team team);

}  // namespace gentity::arena
