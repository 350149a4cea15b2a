// Campaign: an objective round on each of a list of maps, with experience kept. The server goes through the list.
#include <fmt/core.h>

#include <bit>

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/configstrings.hpp"
#include "games/et/game_types/game_types.hpp"
#include "games/et/match/format.hpp"
#include "games/et/match/settings.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

int bit_of_map(const MatchProgress& progress) { return 1 << std::clamp(progress.campaign_map, 0, 30); }

int maps_won(int wins) { return std::popcount(static_cast<unsigned>(wins)); }

bool is_past_first_map(const Level& level) { return progress_of(level).campaign_map > 0; }

/// The wins that were handed on may be of a campaign that is over, or of this map if it is played again.
void keep_earlier_wins(Level& level) {
  MatchProgress& progress = progress_of(level);
  for (const Team team : {axis, allies}) progress.wins_of(team) &= bit_of_map(progress) - 1;
}

void announce_campaign_winner(Level& level, const MatchProgress& progress) {
  const int by_axis = maps_won(progress.axis_wins);
  const int by_allies = maps_won(progress.allied_wins);
  const Team winner = by_axis > by_allies ? axis : by_allies > by_axis ? allies : Team::free;
  level.log("campaign_end", {}, side_name(winner));
  print_to(level, all_clients,
           fmt::format("^3>>> {} the campaign, by {} maps to {}",
                       winner == Team::free ? "Nobody wins"
                       : winner == axis     ? "The Axis win"
                                            : "The Allies win",
                       std::max(by_axis, by_allies), std::min(by_axis, by_allies)));
}

void settle_campaign_map(Level& level) {
  MatchProgress& progress = progress_of(level);
  if (progress.campaign.empty()) return;
  if (const Team winner = winner_of(round_of(level)); winner != Team::free)
    progress.wins_of(winner) |= bit_of_map(progress);
  progress.axis_experience = outbox_of(level).configstring(configstring::axis_experience);
  progress.allied_experience = outbox_of(level).configstring(configstring::allied_experience);
  if (progress.campaign_map + 1 >= progress.campaign_length) announce_campaign_winner(level, progress);
}

}  // namespace

void declare_campaign(Registry& registry) {
  GameType type = objective_round("campaign", "campaign");
  type.start = keep_earlier_wins;
  add_stock_game_type(
      registry, std::move(type),
      {.number = stock_type::campaign, .keeps_experience = is_past_first_map, .settle = settle_campaign_map});
}

}  // namespace gentity::et
