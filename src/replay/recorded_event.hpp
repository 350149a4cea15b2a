#pragma once

#include <string>

#include "gentity/level.hpp"

namespace gentity::replay {

/// A `LogEvent` that owns its texts, with what only a recording knows.
struct RecordedEvent {
  /// The first frame whose state shows it: 0 for the map's loading, and for an input the frame that follows.
  std::int64_t frame = 0;
  Time time{};
  std::uint64_t id = 0;
  std::uint64_t cause = 0;
  std::string kind;
  Entity entity;
  std::string classname;
  std::string name;  ///< The entity's targetname at the time, or a player's name.
  std::optional<Vec3> origin;
  std::string text;
  std::string input;  ///< Of an event with no cause: the input that it came of, in words. Empty if there was none.

  /// Its texts last as long as this does.
  [[nodiscard]] LogEvent view() const { return {time, id, cause, kind, entity, classname, origin, text}; }
};

/// A copy that lasts. Its `frame` and `input` are left empty.
RecordedEvent recorded(const LogEvent& event, std::string_view name);

/// For `RecordedEvent::name`; empty for a dead handle.
std::string_view name_of(const Level& level, Entity entity);

}  // namespace gentity::replay
