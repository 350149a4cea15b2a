#pragma once

#include <cstdint>

namespace gentity {

enum class GameKind : std::uint8_t {
  arena,  ///< OpenArena and Quake 3.
  et,     ///< Wolfenstein: Enemy Territory.
};

/// Which W:ET is meant. It decides classes, keys, script actions and events, and what stops a server.
enum class Edition : std::uint8_t {
  v2_60,   ///< The last official release, with ETPro's `create`, `set`, `delete` and `func_fakebrush`.
  legacy,  ///< ET: Legacy 2.85, which today's servers run.
};

}  // namespace gentity
