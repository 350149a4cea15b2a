// Making entities, from a map's keys or during play.
#pragma once

#include "game/level_state.hpp"

namespace gentity {

/// The world with its settings, then the map's other entities in file order, then their teams.
void spawn_map(Level& level, std::span<const KeyValue> settings);

/// Null, with a diagnostic, if the level's cap is reached.
Entity allocate(Level& level);

/// Gives a freshly allocated entity its class's parts and callbacks, without running its spawn function.
void give_class(LevelState& state, Entity entity, std::uint16_t class_index);

/// Logs the spawn, and runs the class's spawn function.
void announce_and_spawn(Level& level, Entity entity);

/// Sets those members of a live entity's parts that these keys name.
void read_part_keys(Level& level, Entity entity, const MapKeys& keys);

/// Sets a live entity up anew, in its slot, as the class that the keys name. Returns false if a map has no such class.
bool change_class(Level& level, Entity entity, const MapKeys& keys);

/// Frees any entity but the world: a player too.
void destroy(Level& level, Entity entity);

}  // namespace gentity
