// What the rest of the game asks of weapons and holdables.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// Missile classes, shooters, and the callbacks and parts of all weapons and holdables.
void declare_weapons(Registry& registry);

/// The number of a weapon named as in input scripts, such as "rocket". Throws `InputError`.
int weapon_number(std::string_view name);

/// The reverse, from the gauntlet on.
std::string_view weapon_name(int which_weapon);

/// Acts on a player's `Event::fire_weapon`, after the move.
void fire_weapon(Level& level, Entity player);

/// Tried before the move. Returns whether the gauntlet hit anything that can be hurt.
bool strike_with_gauntlet(Level& level, Entity player);

/// Acts on a player's `Event::use_item`.
void use_holdable(Level& level, Entity player, int which_holdable);

/// Does nothing if the player has no hook out.
void release_hook(Level& level, Entity player);

/// A player has just died: the hook is released, and a mine that clings to them goes.
void disarm(Level& level, Entity player);

/// A body with `entity_flag::kamikaze` goes off in 5 seconds, unless `defuse_kamikaze` is called when it is gibbed.
/// `move_kamikaze` follows the body into its corpse slot.
void start_kamikaze_timer(Level& level, Entity body);
void move_kamikaze(Level& level, Entity player, Entity corpse);
void defuse_kamikaze(Level& level, Entity body);

// Lag compensation: a player's last positions are noted at each frame's end, and forgotten at a jump.
void record_position(Level& level, Entity player);
void forget_positions(Level& level, Entity player);

// For the rules.
void fire_from_input(Level& level, Entity player, const input::Fire& shot);
void missile_impact(Level& level, Entity missile, const Trace& hit);
void explode_missile(Level& level, Entity missile);

}  // namespace gentity::arena
