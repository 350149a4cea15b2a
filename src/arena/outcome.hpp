// Who won the match. It is kept apart from the scores, which change as players leave the intermission.
#pragma once

#include "game/rules.hpp"

namespace gentity::arena {

void declare_outcome(Registry& registry);

/// As the match ends.
void note_outcome(Level& level, std::string_view reason);

/// The winner is "red", "blue", a player's name or "nobody".
std::optional<Outcome> match_outcome(const Level& level);

}  // namespace gentity::arena
