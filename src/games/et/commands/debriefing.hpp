// The end of a round: awards, medals, and the replies that the client's debriefing waits for.
#pragma once

#include "games/et/player.hpp"

namespace gentity::et {

void declare_debriefing(Registry& registry);

/// Call this as a round ends. It gives the medals if the game type has them, sets the configstring of the awards, and
/// appends this round's experience to each team's configstring of it.
void publish_results(Level& level, bool with_medals);

}  // namespace gentity::et
