// All that is needed to go on from the middle of a recording.
#pragma once

#include "game/journal.hpp"
#include "gentity/level.hpp"
#include "replay/chunk.hpp"

namespace gentity::replay {

struct Checkpoint {
  struct OpenCauses {
    std::uint32_t slot = 0;
    Journal::Pending ids;  ///< As the recording numbers its events.
  };

  std::vector<OpenCauses> causes;
  std::string save;  ///< From `Level::save`.

  /// A save ends with its level's hash.
  [[nodiscard]] std::uint64_t hash() const;
};

Chunk pack(const Checkpoint& checkpoint, const Position& position);
/// Throws `InputError`.
Checkpoint read_checkpoint(std::string_view bytes);

}  // namespace gentity::replay
