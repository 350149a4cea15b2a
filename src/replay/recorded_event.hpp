#pragma once

#include <string>
#include <tuple>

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
  std::string name;  ///< The entity's `name_of` at the time.
  std::optional<Vec3> origin;
  std::string text;
  int line = 0;
  std::string input;  ///< For an event without a cause, describes the input that led to it, if any.

  /// The result's texts point into this event.
  [[nodiscard]] LogEvent view() const { return {time, id, cause, kind, entity, classname, origin, text, line}; }
};

/// Equal for events that repeat each other: the entity's slot and generation, the kind, the text and the script line.
using EventKey = std::tuple<std::uint32_t, std::uint32_t, std::string, std::string, int>;

EventKey key_of(const LogEvent& event);

/// Copies an event. The copy's `frame` and `input` are left empty.
RecordedEvent recorded(const LogEvent& event, std::string_view name);

/// What every tool calls an entity: a player's name, or else the target name, or else the script name. Empty for a
/// dead handle.
std::string_view name_of(const Level& level, Entity entity);

}  // namespace gentity::replay
