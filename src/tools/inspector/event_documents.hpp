// Events, their causes and the timeline as JSON.
#pragma once

#include "app/json_writer.hpp"
#include "replay/causes.hpp"
#include "tools/inspector/frame_history.hpp"

namespace gentity::inspector {

void write_event(JsonWriter& json, const RecordedEvent& event);

std::string events_document(std::span<const RecordedEvent* const> events, const EventHistory& history);

/// A very long chain is shortened to its beginning and its end.
std::string causes_document(const replay::CauseChain& chain);

/// Cuts the time from `from` to `to` into columns. Each gets its most important event, and its greatest cost and count
/// of entities. Every poke is marked besides, and the present frame's cost is given apart.
std::string timeline_document(const FrameHistory& history, Time from, Time to, std::size_t column_count,
                              std::int64_t present_frame);

}  // namespace gentity::inspector
