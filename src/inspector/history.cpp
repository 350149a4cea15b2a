#include "inspector/history.hpp"

#include <algorithm>
#include <utility>

#include "replay/causes.hpp"

namespace gentity::inspector {

Importance importance_of(const RecordedEvent& event) {
  const auto is_one_of = [&](std::initializer_list<std::string_view> kinds) {
    return std::ranges::find(kinds, event.kind) != kinds.end();
  };
  if (is_one_of({"think", "bounce", "rest", "spawn", "free", "touch", "blast", "shot"})) return Importance::routine;
  if (is_one_of({"script", "action", "blocks", "resumes", "unhandled"})) return Importance::step;
  if (is_one_of({"announce", "objective", "round_end", "poke", "warning"})) return Importance::headline;
  return Importance::notable;
}

bool EventFilter::admits(const RecordedEvent& event) const {
  return (!entity || event.entity == entity) && (kind.empty() || event.kind == kind) &&
         (line == 0 || replay::script_line(event) == line) &&
         search.matches({event.kind, event.classname, event.name, event.text});
}

bool History::is_repeat(const RecordedEvent& event) {
  constexpr Time longest_pause = 1s;
  constexpr std::size_t most_habits = 4096;
  if (habits_.size() == most_habits) habits_.clear();
  const auto [habit, is_new] =
      habits_.try_emplace({event.entity.slot, event.entity.generation, event.kind, event.text}, event.time);
  const Time pause = event.time - std::exchange(habit->second, event.time);
  return !is_new && pause <= longest_pause;
}

void History::add(RecordedEvent event) {
  Importance importance = importance_of(event);
  if (importance == Importance::notable && is_repeat(event)) importance = Importance::routine;
  Events& events = kept_.at(static_cast<std::size_t>(importance));
  events.push_back(std::move(event));
  if (events.size() <= room_) return;
  events.pop_front();
  ++forgotten_;
}

void History::drop_after(std::int64_t frame) {
  for (Events& events : kept_) {
    for (; !events.empty() && events.back().frame > frame; events.pop_back()) habits_.clear();
  }
}

const RecordedEvent* History::find(std::uint64_t id) const {
  for (const Events& events : kept_) {
    const auto found = std::ranges::lower_bound(events, id, {}, &RecordedEvent::id);
    if (found != events.end() && found->id == id) return &*found;
  }
  return nullptr;
}

std::vector<const RecordedEvent*> History::select(const EventFilter& filter, FrameSpan frames, Order order,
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
      if (filter.admits(event)) found.push_back(&event);
    }
  }
  std::ranges::sort(found, [&](auto* a, auto* b) { return forward ? a->id < b->id : a->id > b->id; });
  found.resize(std::min(found.size(), limit));
  return found;
}

}  // namespace gentity::inspector
