// The events at which play stops.
#pragma once

#include <optional>

#include "app/json_writer.hpp"
#include "tools/inspector/event_history.hpp"

namespace gentity::inspector {

class Breakpoints {
 public:
  static constexpr std::size_t most = 64;

  /// Throws `InputError` past the limit.
  void add(EventFilter filter);
  /// Throws `HttpError` if there is none with this id.
  void remove(std::int64_t id);
  /// For a new level, in which handles and lines may mean other things.
  void drop_those_of_the_level();
  [[nodiscard]] bool empty() const { return list_.empty(); }

  /// The earliest event of these frames that meets one.
  [[nodiscard]] std::optional<RecordedEvent> first_met(const EventHistory& events, FrameSpan frames) const;
  /// The member `breakpoints` of the status.
  void write(JsonWriter& json) const;

 private:
  struct Breakpoint {
    std::int64_t id = 0;
    EventFilter filter;
  };

  std::vector<Breakpoint> list_;
  std::int64_t made_ = 0;
};

}  // namespace gentity::inspector
