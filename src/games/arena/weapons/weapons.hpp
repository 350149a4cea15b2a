// What the rest of the game asks of weapons and holdables.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// Missile classes, shooters, and the callbacks and parts of all weapons and holdables.
void declare_weapons(Registry& registry);

/// Acts on a player's `Event::fire_weapon`, after the move.
void fire_weapon(Level& level, Entity player);

/// Swings the gauntlet, before the move. Returns whether it hit anything that can be hurt.
bool strike_with_gauntlet(Level& level, Entity player);

/// Acts on a player's `Event::use_item`.
void use_holdable(Level& level, Entity player, int which_holdable);

/// Frees the player's grappling hook, if they have one out.
void release_hook(Level& level, Entity player);

/// Releases the hook of a player who has just died, and removes any mine that is stuck to them.
void disarm(Level& level, Entity player);

/// A body with `entity_flag::kamikaze` goes off in 5 seconds, unless `defuse_kamikaze` is called when it is gibbed.
/// `move_kamikaze` follows the body into its corpse slot.
void start_kamikaze_timer(Level& level, Entity body);
void move_kamikaze(Level& level, Entity player, Entity corpse);
void defuse_kamikaze(Level& level, Entity body);

// Lag compensation: a player's last positions are noted at each frame's end, and forgotten at a jump.
void record_position(Level& level, Entity player);
void forget_positions(Level& level, Entity player);

// These implement the `Rules` functions for fired inputs and missiles.
void fire_from_input(Level& level, Entity player, const input::Fire& shot);
void missile_impact(Level& level, Entity missile, const Trace& hit);
bool run_over(Level& level, Entity missile);

}  // namespace gentity::arena
