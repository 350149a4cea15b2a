// Proximity mines. One sticks where it lands and waits for a passer-by; one that lands on a player ticks, then goes
// off.
#pragma once

#include "games/arena/weapons/shot.hpp"

namespace gentity::arena {

void declare_mines(Registry& registry);

void fire_mine(Level& level, const Shot& shot);

bool is_mine(const Level& level, Entity missile);
void land_mine(Level& level, Entity self, const Trace& hit);

/// Explodes a mine that has stuck, at once.
void set_off_mine(Level& level, Entity mine);

/// Removes the mine that clings to a player, if there is one.
void remove_attached_mine(Level& level, Entity player);
/// Explodes them in the next frame, wherever they are.
void set_off_all_mines(Level& level);

}  // namespace gentity::arena
