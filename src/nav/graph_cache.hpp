// Gets the navigation graph of a level: from memory, from the cache folder, or by building it.
#pragma once

#include <filesystem>
#include <memory>

#include "gentity/level.hpp"
#include "nav/graph.hpp"

namespace gentity::nav {

/// The graph for the level's map, mods and movement settings. The `Map` and its copies keep it, so a second call takes
/// microseconds. It is safe on any thread, and the same whichever way it was got.
std::shared_ptr<const Graph> graph_for(const Level& level, Travellers travellers = Travellers::people);

/// The same, but null if that would have to survey the map or wait for it.
std::shared_ptr<const Graph> graph_if_built(const Level& level);

/// Keeps the graphs of this map and of its copies in `folder` from now on. By default no file is read or written. A
/// file that is damaged is built again, and a folder that cannot be written is passed over.
void cache_graphs_in(const Map& map, const std::filesystem::path& folder);
/// That folder; empty if there is none.
std::filesystem::path cache_folder_of(const Map& map);

}  // namespace gentity::nav
