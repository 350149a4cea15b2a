// Which icon tells a player what they can do with the thing that they look at.
#pragma once

#include "games/et/players/readout.hpp"

namespace gentity::et {

struct ShownHint {
  Hint hint = Hint::none;
  int value = 0;
};

void declare_hints(Registry& registry);

/// For a standing player.
ShownHint hint_in_view(Level& level, Entity player);

}  // namespace gentity::et
