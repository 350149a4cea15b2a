// Choosing events of a recording by what a person knows of them.
#pragma once

#include "replay/recorded_event.hpp"

namespace gentity::replay {

/// An event must fit all that is given. Letter case never matters.
struct EventQuery {
  std::optional<std::string> kind;
  std::optional<std::string> text;    ///< A part of its text.
  std::optional<std::string> entity;  ///< A number, a classname, a targetname or a player's name.
  std::optional<Time> until;          ///< No later than this.

  [[nodiscard]] bool empty() const { return !kind && !text && !entity && !until; }
  [[nodiscard]] bool fits(const RecordedEvent& event) const;
};

}  // namespace gentity::replay
