#include "replay/event_query.hpp"

#include "app/event_lines.hpp"
#include "engine/core/text.hpp"

namespace gentity::replay {
namespace {

bool is_about(const RecordedEvent& event, std::string_view entity) {
  return event.entity && (entity == std::to_string(event.entity.slot) || equal_ignoring_case(entity, event.classname) ||
                          equal_ignoring_case(entity, event.name));
}

}  // namespace

bool EventQuery::fits(const RecordedEvent& event) const {
  return (!until || event.time <= *until) && (!kind || equal_ignoring_case(*kind, event.kind)) &&
         (!entity || is_about(event, *entity)) &&
         (!text || lowercase(display_text(event.view())).find(lowercase(*text)) != std::string::npos);
}

}  // namespace gentity::replay
