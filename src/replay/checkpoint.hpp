// The state from which playback can start in the middle of a recording.
#pragma once

#include "engine/level/event_logger.hpp"
#include "gentity/level.hpp"
#include "replay/chunk.hpp"

namespace gentity::replay {

struct Checkpoint {
  struct PendingCauses {
    std::uint32_t slot = 0;
    EventLogger::Pending ids;  ///< These are the recording's event ids.
  };

  std::vector<PendingCauses> causes;
  std::string save;  ///< From `Level::save`.

  /// The level's hash, which is the last eight bytes of a save.
  [[nodiscard]] std::uint64_t hash() const;
};

Chunk pack(const Checkpoint& checkpoint, const RecordingPosition& position);
/// Throws `InputError`.
Checkpoint read_checkpoint(std::string_view bytes);

}  // namespace gentity::replay
