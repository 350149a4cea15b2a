// A filter for events, as `why` and map tests take it from the user.
#pragma once

#include "replay/recorded_event.hpp"

namespace gentity::replay {

/// An event must match every member that is set. Letter case never matters.
struct EventQuery {
  std::optional<std::string> kind;
  std::optional<std::string> text;    ///< A part of its text.
  std::optional<std::string> entity;  ///< A number, a classname, a targetname or a player's name.
  std::optional<Time> until;          ///< No later than this.

  [[nodiscard]] bool empty() const { return !kind && !text && !entity && !until; }
  [[nodiscard]] bool fits(const RecordedEvent& event) const;
};

}  // namespace gentity::replay
