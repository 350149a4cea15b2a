#include "app/event_lines.hpp"

#include "app/json_writer.hpp"

namespace gentity {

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
  if (!event.text.empty()) json.member("text", event.text);
}

void append_event_line(std::string& lines, const LogEvent& event) {
  JsonWriter json(lines);
  write_event_members(json.begin_object(), event);
  json.end_object();
  lines += '\n';
}

}  // namespace gentity
