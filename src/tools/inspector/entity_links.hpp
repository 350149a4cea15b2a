// What acts on an entity, and what it acts on, as JSON.
#pragma once

#include "app/json_writer.hpp"
#include "tools/check/entity_graph.hpp"

namespace gentity::inspector {

/// The most links that are listed in each direction. The JSON also has the total.
inline constexpr std::size_t most_links = 256;

/// Writes `targets` and `targeted_by` into an open object: the live entity's links by `target` as they are now, and
/// those by other keys and by the script as the map has them.
void write_links(JsonWriter& json, const Level& level, Entity entity, const check::EntityGraph& wiring);

}  // namespace gentity::inspector
