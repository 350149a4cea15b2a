#include "tools/inspector/event_history.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/event_lines.hpp"

namespace gentity::inspector {

EventImportance importance_of(const RecordedEvent& event) {
  const auto is_one_of = [&](std::initializer_list<std::string_view> kinds) {
    return std::ranges::find(kinds, event.kind) != kinds.end();
  };
  if (is_one_of({"think", "bounce", "rest", "spawn", "free", "touch", "blast", "shot"}))
    return EventImportance::routine;
  if (is_one_of({"script", "action", "blocks", "resumes", "unhandled"})) return EventImportance::step;
  if (is_one_of({"announce", "objective", "round_end", "poke", "warning"})) return EventImportance::headline;
  return EventImportance::notable;
}

bool EventFilter::matches(const RecordedEvent& event) const {
  if ((entity && event.entity != entity) || (!kind.empty() && event.kind != kind)) return false;
  if (line != 0 && event.line != line) return false;
  if (search.empty()) return true;
  const std::string slot = event.entity ? std::to_string(event.entity.slot) : "";
  // Without a colon, digits mean an entity or an amount.
  const bool wants_time = search.typed().find(':') != std::string::npos;
  const std::string time =
      wants_time ? fmt::format("{}:{:02}.{:03}", event.time / 60s, event.time / 1s % 60, event.time.count() % 1000)
                 : "";
  return search.matches({event.kind, event.classname, event.name, display_text(event.view()), slot, time});
}

bool EventHistory::is_repeat(const RecordedEvent& event) {
  constexpr Time longest_pause = 1s;
  constexpr std::size_t most_tracked = 4096;
  if (last_seen_.size() == most_tracked) last_seen_.clear();
  const auto [last_seen, is_new] = last_seen_.try_emplace(replay::key_of(event.view()), event.time);
  const Time pause = event.time - std::exchange(last_seen->second, event.time);
  return !is_new && pause <= longest_pause;
}

void EventHistory::add(RecordedEvent event) {
  EventImportance importance = importance_of(event);
  if (importance == EventImportance::notable && is_repeat(event)) importance = EventImportance::routine;
  Events& events = kept_.at(static_cast<std::size_t>(importance));
  events.push_back(std::move(event));
  if (events.size() <= capacity_) return;
  events.pop_front();
  ++forgotten_;
}

EventHistory::ByImportance EventHistory::drop_after(std::int64_t frame) {
  ByImportance dropped;
  for (std::size_t i = 0; i < kept_.size(); ++i) {
    for (Events& events = kept_.at(i); !events.empty() && events.back().frame > frame; events.pop_back()) {
      dropped.at(i).push_front(std::move(events.back()));
      last_seen_.clear();
    }
  }
  return dropped;
}

void EventHistory::put_back(ByImportance dropped) {
  for (std::size_t i = 0; i < kept_.size(); ++i) std::ranges::move(dropped.at(i), std::back_inserter(kept_.at(i)));
}

const RecordedEvent* EventHistory::find(std::uint64_t id) const {
  for (const Events& events : kept_) {
    const auto found = std::ranges::lower_bound(events, id, {}, &RecordedEvent::id);
    if (found != events.end() && found->id == id) return &*found;
  }
  return nullptr;
}

std::vector<const RecordedEvent*> EventHistory::select(const EventFilter& filter, FrameSpan frames, Order order,
                                                       std::size_t limit, std::uint64_t beyond) const {
  const bool forward = order == Order::oldest_first;
  std::vector<const RecordedEvent*> found;
  for (const Events& events : std::span(kept_).first(static_cast<std::size_t>(filter.detail) + 1)) {
    auto first = std::ranges::lower_bound(events, frames.first, {}, &RecordedEvent::frame);
    auto end = std::ranges::upper_bound(first, events.end(), frames.last, {}, &RecordedEvent::frame);
    if (forward) first = std::ranges::upper_bound(first, end, beyond, {}, &RecordedEvent::id);
    if (!forward && beyond != 0) end = std::ranges::lower_bound(first, end, beyond, {}, &RecordedEvent::id);
    for (const std::size_t enough = found.size() + limit; first != end && found.size() < enough;) {
      const RecordedEvent& event = forward ? *first++ : *--end;
      if (filter.matches(event)) found.push_back(&event);
    }
  }
  std::ranges::sort(found, [&](auto* a, auto* b) { return forward ? a->id < b->id : a->id > b->id; });
  found.resize(std::min(found.size(), limit));
  return found;
}

}  // namespace gentity::inspector
