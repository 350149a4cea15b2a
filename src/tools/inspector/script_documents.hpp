// Where a W:ET level is in its map script.
#pragma once

#include "app/json_writer.hpp"
#include "gentity/level.hpp"
#include "tools/inspector/event_history.hpp"

namespace gentity::inspector {

bool has_script_block(const Level& level, Entity entity);

/// Writes members into an open object, for an entity that has a block: its lines and its accumulators.
void write_script_progress(JsonWriter& json, const Level& level, Entity entity);

/// Every entity's progress, the global accumulators, and how often each line has run so far.
std::string progress_document(const Level& level, const EventHistory& events);

}  // namespace gentity::inspector
