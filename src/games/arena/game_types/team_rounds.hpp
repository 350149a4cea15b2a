// How a round between two teams is decided, in elimination and CTF elimination.
#pragma once

#include "games/arena/game_types/bases.hpp"
#include "gentity/game_type.hpp"

namespace gentity::arena {

enum class WonBy : std::uint8_t { elimination, survivors, health, defence };

struct RoundWin {
  Team team = Team::free;
  WonBy how = WonBy::elimination;
};

void declare_team_rounds(Registry& registry);

/// Call this as a round begins. It notes how many start it on each team.
void count_starters(Level& level);

/// The team whose enemies are all dead. If nobody is alive, that is red.
std::optional<RoundWin> win_by_elimination(const Level& level);
/// The team that has the larger share of its starters alive, or else more health.
std::optional<RoundWin> win_on_time(const Level& level);

/// Gives the team its point, and tells everyone. This and the next return the news in words, for the log.
std::string award_round(Level& level, const RoundWin& win);
std::string declare_draw(Level& level);

/// For `RoundRules::counts_death`: a death before the round's start does not count.
bool died_in_round(Level& level, Entity victim);

}  // namespace gentity::arena
