#include "app/event_lines.hpp"

#include <fmt/core.h>

#include "app/json_writer.hpp"

namespace gentity {

std::string display_text(const LogEvent& event) {
  return event.line != 0 ? fmt::format("line {}: {}", event.line, event.text) : std::string(event.text);
}

void write_event_members(JsonWriter& json, const LogEvent& event) {
  json.member("t", event.time).member("id", event.id).key("cause");
  if (event.cause != 0) {
    json.value(event.cause);
  } else {
    json.raw("null");
  }
  json.member("kind", event.kind);
  if (event.entity) json.member("entity", event.entity.slot).member("classname", event.classname);
  if (event.origin) json.member("origin", *event.origin);
  if (event.line != 0) {
    json.member("text", display_text(event)).member("line", event.line);
  } else if (!event.text.empty()) {
    json.member("text", event.text);
  }
}

void append_event_line(std::string& lines, const LogEvent& event) {
  JsonWriter json(lines);
  write_event_members(json.begin_object(), event);
  json.end_object();
  lines += '\n';
}

}  // namespace gentity
