// What W:ET's rules need of map scripts. Classes raise their events through events.hpp.
#pragma once

#include "engine/level/map_keys.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

/// Declares the parts that scripts use, and the classes that exist only for scripts.
void declare_scripts(Registry& registry);

/// Called before and after the map's entities spawn.
void begin_scripts(Level& level);
void finish_loading_scripts(Level& level);

/// See `Rules::spawned`. If the entity has a script name, it gets its block, and `spawn` is raised.
void start_script(Level& level, Entity entity, const MapKeys& keys);

// See the `Rules` functions of the same names.
void steer(Level& level, Entity entity);
void continue_script(Level& level, Entity entity);
std::optional<Time> script_deadline(const Level& level, Entity entity);

/// The settings that the map's script reads with `cvar`, in lower case.
std::vector<std::string> settings_read_by_script(const Map& map);

}  // namespace gentity::et
