// The event log as JSON Lines.
#pragma once

#include <string>

#include "gentity/log_event.hpp"

namespace gentity {

class JsonWriter;

/// The event's text as users see it: "line 21: wm_endround" if it has a script line.
std::string display_text(const LogEvent& event);

/// Writes the event's members into an open JSON object.
void write_event_members(JsonWriter& json, const LogEvent& event);

/// Appends one line. Keys that do not apply to the event are left out, apart from `cause`, which is then null.
void append_event_line(std::string& lines, const LogEvent& event);

}  // namespace gentity
