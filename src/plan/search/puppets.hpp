// The players through whom a search does its deeds. They are parked far outside the map and send no commands, so they
// touch nothing by themselves. They take the highest client numbers, and leave the rest to real players.
#pragma once

#include "plan/search/deed.hpp"

namespace gentity::plan {

/// Adds an engineer for each team, and a carrier for each of the deeds that takes an objective. It also lifts the time
/// limit. A level that has puppets stays as it is.
void add_puppets(Level& level, std::span<const Deed> deeds);

/// The team's engineer, who does all but carry.
Entity puppet_of(const Level& level, Team team);

/// A carrier of the team whose hands are free; null if there is none.
Entity free_carrier(const Level& level, Team team);

/// Makes the time limit fall due in the next frame.
void run_out_clock(Level& level);

/// Calls the entity's `touch` for the player, who for that moment has the class and the disguise that it asks for.
void touch_from_afar(Level& level, Entity entity, Entity player);

}  // namespace gentity::plan
