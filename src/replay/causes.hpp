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
enum class RootCause : std::uint8_t {
  input,       ///< The first event's `input` says which.
  map,         ///< The map's loading.
  rules,       ///< The game's own rules at the end of a frame, such as a time limit.
  unrecorded,  ///< Something before the recording's first frame.
};

/// The name that JSON output uses.
std::string_view to_string(RootCause root);

struct CauseChain {
  RootCause root = RootCause::rules;
  std::vector<Cause> causes;  ///< Oldest first; the last is the event itself. Empty if there is no such event.
};

enum class LoopFolding : std::uint8_t { folded, in_full };

CauseChain chain_of_causes(const Recording& recording, std::uint64_t id, LoopFolding loops = LoopFolding::folded);

/// Null for an event that is not kept. The result need last only until the next call.
using EventFinder = std::function<const RecordedEvent*(std::uint64_t id)>;
/// The same for events that are not in a recording. They must have been collected since the level was loaded.
CauseChain chain_of_causes(const EventFinder& find, std::uint64_t id, LoopFolding loops = LoopFolding::folded);

}  // namespace gentity::replay
