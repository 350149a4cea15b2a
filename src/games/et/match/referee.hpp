// Orders that take effect without a vote: a referee's, the server console's, and a team's over itself.
#pragma once

#include "games/et/match/proposals.hpp"

namespace gentity::et {

/// `ref`, `lock` and `unlock`.
void declare_referee_commands(Registry& registry);

/// Carries a proposal out at once, or tells the referee why not. A null referee is the server's console.
void give_order(Level& level, Entity referee, const ProposalKind& kind, std::string argument);
/// Returns false for a verb that the match does not have.
bool run_match_console_command(Level& level, std::string_view verb, std::string_view rest);

/// The team for which the player may pause or lock; `Team::free` for a referee. If there is none, they are told why.
std::optional<Team> team_commanded_by(Level& level, Entity player);

}  // namespace gentity::et
