// Why an event happened.
#pragma once

#include "replay/recording.hpp"

namespace gentity::replay {

struct Cause {
  RecordedEvent event;
  /// How many events just before this one are left out as earlier rounds of a loop, such as a think that sets itself.
  std::size_t left_out = 0;
};

/// Where a chain of causes begins.
enum class Root : std::uint8_t {
  input,       ///< The first event's `input` says which.
  map,         ///< The map's loading.
  rules,       ///< The game's own rules at the end of a frame, such as a time limit.
  unrecorded,  ///< Something before the recording's first frame.
};

/// As JSON spells it.
std::string_view to_string(Root root);

struct Chain {
  Root root = Root::rules;
  std::vector<Cause> causes;  ///< Oldest first; the last is the event itself. Empty if there is no such event.
};

enum class Loops : std::uint8_t { folded, in_full };

Chain chain_of_causes(const Recording& recording, std::uint64_t id, Loops loops = Loops::folded);

/// Null for an event that is not kept. The result need last only until the next call.
using EventFinder = std::function<const RecordedEvent*(std::uint64_t id)>;
/// For events that are kept elsewhere, of a level that was heard from its loading on.
Chain chain_of_causes(const EventFinder& find, std::uint64_t id, Loops loops = Loops::folded);

/// The line of the map's script that an event is about, from 1; 0 if there is none.
int script_line(const RecordedEvent& event);

}  // namespace gentity::replay
