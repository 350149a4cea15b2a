// A level's events, kept where they can be searched many times a second.
#pragma once

#include <array>
#include <deque>
#include <limits>
#include <map>
#include <vector>

#include "replay/recorded_event.hpp"
#include "tools/inspector/search_terms.hpp"

namespace gentity::inspector {

using replay::RecordedEvent;

/// The history keeps each importance apart, so that a flood of bounces cannot push out an announcement.
enum class EventImportance : std::uint8_t { headline, notable, step, routine };

inline constexpr auto importance_names = std::to_array<std::string_view>({"headline", "notable", "step", "routine"});

EventImportance importance_of(const RecordedEvent& event);

/// An event must match every member that is set.
struct EventFilter {
  std::string kind;
  Entity entity;
  int line = 0;  ///< Of the map's script.
  SearchTerms search;
  EventImportance detail = EventImportance::routine;  ///< The least important to include.

  [[nodiscard]] bool matches(const RecordedEvent& event) const;
};

/// Frames from `first` to `last`, both included.
struct FrameSpan {
  std::int64_t first = 0;
  std::int64_t last = std::numeric_limits<std::int64_t>::max();
};

class EventHistory {
 public:
  using Events = std::deque<RecordedEvent>;
  using ByImportance = std::array<Events, importance_names.size()>;
  enum class Order : std::uint8_t { oldest_first, newest_first };

  /// Past `capacity` events of one importance, the oldest of them is forgotten.
  explicit EventHistory(std::size_t capacity) : capacity_(capacity) {}

  /// In order of ids. A notable event that keeps repeating, as a timer's does, is kept as a routine one.
  void add(RecordedEvent event);
  /// Returns the events of later frames, which `put_back` takes once the history ends at this frame again.
  ByImportance drop_after(std::int64_t frame);
  void put_back(ByImportance dropped);

  /// Null if there is none, or it is forgotten.
  [[nodiscard]] const RecordedEvent* find(std::uint64_t id) const;
  /// The first `limit` matching events in this order. With `beyond`, it starts after the event with that id.
  [[nodiscard]] std::vector<const RecordedEvent*> select(const EventFilter& filter, FrameSpan frames, Order order,
                                                         std::size_t limit, std::uint64_t beyond = 0) const;
  [[nodiscard]] const Events& of(EventImportance importance) const {
    return kept_.at(static_cast<std::size_t>(importance));
  }
  [[nodiscard]] std::uint64_t forgotten() const { return forgotten_; }

 private:
  bool is_repeat(const RecordedEvent& event);

  std::size_t capacity_;
  std::map<replay::EventKey, Time> last_seen_;
  ByImportance kept_;
  std::uint64_t forgotten_ = 0;
};

}  // namespace gentity::inspector
