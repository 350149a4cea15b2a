// A weapon that a mod has put into a player's hand. Each command names the weapon that the client wants, so the next
// one would undo that.
#pragma once

#include "engine/level/client.hpp"

namespace gentity {

void declare_forced_weapon(Registry& registry);

/// Puts a weapon into a player's hand. They hold it until their client asks for another weapon than it does now, or
/// until their next life.
void force_weapon(Level& level, Entity player, int weapon);

/// Keeps the mod's choice in the command. Call it for each new `Client::command`.
void keep_forced_weapon(Level& level, Entity player, Client& client);

}  // namespace gentity
