// A level's events, kept where they can be searched many times a second.
#pragma once

#include <array>
#include <deque>
#include <limits>
#include <map>
#include <tuple>
#include <vector>

#include "inspector/search.hpp"
#include "replay/recorded_event.hpp"

namespace gentity::inspector {

using replay::RecordedEvent;

/// Each has room of its own, so that a flood of bounces cannot push out an announcement.
enum class Importance : std::uint8_t { headline, notable, step, routine };

inline constexpr auto importance_names = std::to_array<std::string_view>({"headline", "notable", "step", "routine"});

Importance importance_of(const RecordedEvent& event);

/// An event must fit all that is set.
struct EventFilter {
  std::string kind;
  Entity entity;
  int line = 0;  ///< Of the map's script.
  Search search;
  Importance detail = Importance::routine;  ///< The least important to include.

  [[nodiscard]] bool admits(const RecordedEvent& event) const;
};

/// Frames from `first` to `last`, both included.
struct FrameSpan {
  std::int64_t first = 0;
  std::int64_t last = std::numeric_limits<std::int64_t>::max();
};

class History {
 public:
  using Events = std::deque<RecordedEvent>;
  enum class Order : std::uint8_t { oldest_first, newest_first };

  /// Past `room` events of one importance, the oldest of them is forgotten.
  explicit History(std::size_t room) : room_(room) {}

  /// In order of ids. A notable event that keeps repeating, as a timer's does, is kept as a routine one.
  void add(RecordedEvent event);
  void drop_after(std::int64_t frame);

  /// Null if there is none, or it is forgotten.
  [[nodiscard]] const RecordedEvent* find(std::uint64_t id) const;
  /// The first `limit` in this order. With `beyond`, only those that come after that id in it.
  [[nodiscard]] std::vector<const RecordedEvent*> select(const EventFilter& filter, FrameSpan frames, Order order,
                                                         std::size_t limit, std::uint64_t beyond = 0) const;
  [[nodiscard]] const Events& of(Importance importance) const { return kept_.at(static_cast<std::size_t>(importance)); }
  [[nodiscard]] std::uint64_t forgotten() const { return forgotten_; }

 private:
  bool is_repeat(const RecordedEvent& event);

  std::size_t room_;
  /// When each handle, kind and text was last seen.
  std::map<std::tuple<std::uint32_t, std::uint32_t, std::string, std::string>, Time> habits_;
  std::array<Events, importance_names.size()> kept_;
  std::uint64_t forgotten_ = 0;
};

}  // namespace gentity::inspector
