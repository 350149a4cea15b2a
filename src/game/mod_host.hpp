// Where mods that bring their own interpreter join a level. This layer knows nothing of their language.
#pragma once

#include "game/level_state.hpp"

namespace gentity {

/// The running mods of one level. It outlives the level's entities, and all that it must remember lives in their parts.
class ModHost {
 public:
  virtual ~ModHost() = default;
};

}  // namespace gentity
