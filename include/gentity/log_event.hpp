#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "gentity/entity.hpp"
#include "gentity/math.hpp"
#include "gentity/time.hpp"

namespace gentity {

/// Something that happened in a level, and what led to it. The texts last only as long as the call.
struct LogEvent {
  Time time{};
  std::uint64_t id = 0;     ///< Counts from 1.
  std::uint64_t cause = 0;  ///< An earlier event's id; 0 for the map and for inputs.
  std::string_view kind;    ///< "spawn", a callback's name, "explode", "announce" and so on.
  Entity entity;
  std::string_view classname;
  std::optional<Vec3> origin;
  std::string_view text;
  int line = 0;  ///< The line of the map's script that the event is about; 0 if there is none.
};

/// An observer: it must not change the level.
using EventLog = std::function<void(const LogEvent&)>;

}  // namespace gentity
