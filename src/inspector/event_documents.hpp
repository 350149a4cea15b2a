// Events, their causes and the timeline as JSON.
#pragma once

#include "app/json_writer.hpp"
#include "inspector/chronicle.hpp"
#include "replay/causes.hpp"

namespace gentity::inspector {

void write_event(JsonWriter& json, const RecordedEvent& event);

std::string events_document(std::span<const RecordedEvent* const> events, const History& history);

/// Of a very long chain, its beginning and its end.
std::string causes_document(const replay::Chain& chain);

/// Cuts the time from `from` to `to` into columns. Each gets its weightiest event, and its dearest and fullest frame.
std::string timeline_document(const Chronicle& chronicle, Time from, Time to, std::size_t column_count);

}  // namespace gentity::inspector
