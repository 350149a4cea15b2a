// What a weapon asks of the player who uses it, and does to them. These answer no, or do nothing, for what is not a
// player. They throw `CallError` in a level of another game.
#pragma once

#include "gentity/et/player.hpp"

namespace gentity::et {

/// Whether the charge bar holds this much. It is measured in the time that it takes to fill.
bool has_charge(const Level& level, Entity player, Time cost);
/// Takes charge from the bar, which stays between empty and full. A negative cost is a refund.
void spend_charge(Level& level, Entity player, Time cost);

bool is_scoped(const Level& level, Entity player);
bool holds_lit_grenade(const Level& level, Entity player);

/// They stay down while the player mans a gun, and otherwise until the next command that asks for them.
void lower_binoculars(Level& level, Entity player);
void end_disguise(Level& level, Entity player);

/// Holds a player still at a point, as a gun's seat does. Unlike a teleport it sets nothing off, and clients blend the
/// move, so it can be called in every frame.
void seat_player(Level& level, Entity player, Vec3 origin);

}  // namespace gentity::et
