#pragma once

#include <cstdint>

namespace gentity {

enum class GameKind : std::uint8_t {
  arena,  ///< OpenArena and Quake 3.
  et,     ///< Wolfenstein: Enemy Territory.
};

}  // namespace gentity
