#include "tools/inspector/breakpoints.hpp"

#include <fmt/core.h>

#include "tools/inspector/http.hpp"

namespace gentity::inspector {

void Breakpoints::add(EventFilter filter) {
  if (list_.size() == most) throw InputError(fmt::format("there may be {} breakpoints", most));
  list_.push_back({++made_, std::move(filter)});
}

void Breakpoints::remove(std::int64_t id) {
  if (std::erase_if(list_, [id](const Breakpoint& each) { return each.id == id; }) == 0) {
    throw HttpError(http_status::not_found, fmt::format("there is no breakpoint {}", id));
  }
}

void Breakpoints::drop_those_of_the_level() {
  std::erase_if(list_, [](const Breakpoint& each) { return each.filter.entity || each.filter.line != 0; });
}

std::optional<RecordedEvent> Breakpoints::first_met(const EventHistory& events, FrameSpan frames) const {
  std::optional<RecordedEvent> first;
  for (const Breakpoint& breakpoint : list_) {
    for (const auto* event : events.select(breakpoint.filter, frames, EventHistory::Order::oldest_first, 1)) {
      if (!first || event->id < first->id) first = *event;
    }
  }
  return first;
}

void Breakpoints::write(JsonWriter& json) const {
  json.key("breakpoints").begin_array();
  for (const auto& [id, filter] : list_) {
    json.begin_object().member("id", id);
    if (!filter.kind.empty()) json.member("kind", filter.kind);
    if (filter.entity) json.member("entity", filter.entity.slot).member("generation", filter.entity.generation);
    if (filter.line != 0) json.member("line", filter.line);
    if (!filter.search.empty()) json.member("search", filter.search.typed());
    json.end_object();
  }
  json.end_array();
}

}  // namespace gentity::inspector
