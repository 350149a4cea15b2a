#include <bit>

#include "games/et/edition.hpp"
#include "games/et/match/format.hpp"
#include "games/et/match/match_state.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/match/settings.hpp"
#include "games/et/round.hpp"
#include "gentity/et/match.hpp"

namespace gentity::et {

MatchStatus match_status(const Level& level) {
  require_et(level);
  const MatchProgress& progress = progress_of(level);
  const MatchState& match = match_of(level);
  const bool wins_are_bits = format_of(level).number == stock_type::campaign;
  const auto count = [&](int wins) { return wins_are_bits ? std::popcount(static_cast<unsigned>(wins)) : wins; };
  return {.round = progress.round + 1,
          .countdown_ends = is_counting_down(level) ? std::optional(match.warm_up.countdown_ends) : std::nullopt,
          .time_limit = time_limit(level),
          .defender = round_of(level).defender.value_or(Team::red),
          .axis_wins = count(progress.axis_wins),
          .allied_wins = count(progress.allied_wins),
          .campaign = progress.campaign,
          .campaign_map = progress.campaign_map + 1,
          .vote = match.vote ? match.vote->proposal.text : ""};
}

}  // namespace gentity::et
