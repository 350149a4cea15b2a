// Making entities, from a map's keys or during play.
#pragma once

#include <bit>

#include "engine/level/map_keys.hpp"
#include "gentity/level.hpp"
#include "gentity/logging.hpp"

namespace gentity {

/// Spawns the world with its settings, then the map's other entities in file order, and then forms their teams.
void spawn_map(Level& level, std::span<const KeyValue> settings);
/// The part of `spawn_map` that a new round repeats: every entity of the map but the world.
void spawn_map_entities(Level& level);

/// Takes a slot for a new entity. Returns null, with a diagnostic, if the level's cap is reached.
Entity allocate_entity(Level& level);

/// Logs the spawn, and runs the class's spawn function.
void run_spawn_function(Level& level, Entity entity);

/// As `Level::spawn`, for a caller that goes on to set up an entity of a map's class, such as a dropped item. The mods'
/// wrappers wait for `run_late_spawns`, so that the caller does not undo their work.
Entity spawn_unfinished(Level& level, Symbol classname, Vec3 origin);

/// How many spawn functions are waiting for `run_late_spawns`.
std::size_t late_spawn_count(const Level& level);

/// Runs the spawn functions that have waited for the game to set their entities up, starting at index `first` of the
/// list.
void run_late_spawns(Level& level, std::size_t first = 0);

/// Has `run_late_spawns` call the function, once the game has finished with the entity. For a player, a call that is
/// still waiting is not queued again.
void run_when_set_up(Level& level, Entity entity, Think function);

/// Runs the late spawns unless a callback, a frame or an input is running, whose end does that.
void run_late_spawns_if_outermost(Level& level);

/// For a public call that runs the game's code, and that a program may make between frames.
void run_as_step(Level& level, const auto& act) {
  {
    const CallScope nested(level);
    act();
  }
  run_late_spawns_if_outermost(level);
}

/// Sets those members of a live entity's parts that these keys name.
void read_part_keys(Level& level, Entity entity, const MapKeys& keys);

/// Sets a live entity up anew, in its slot, as the class that the keys name. Returns false if a map has no such class.
bool change_class(Level& level, Entity entity, const MapKeys& keys);

/// Frees an entity other than the world. Unlike `Level::free`, it frees a player too.
void destroy_entity(Level& level, Entity entity);

/// Appends an entity to a list. Now and then the dead ones are dropped first, so that spawning and freeing does not
/// grow the list.
inline void append_and_prune(const Level& level, std::vector<Entity>& list, Entity entity) {
  if (std::has_single_bit(list.size())) std::erase_if(list, [&](Entity listed) { return !level.alive(listed); });
  list.push_back(entity);
}

}  // namespace gentity
