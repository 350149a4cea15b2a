#include "games/arena/game_types/team_rounds.hpp"

#include <fmt/core.h>

#include "games/arena/game_types/bases.hpp"
#include "gentity/arena/rounds.hpp"
#include "gentity/player.hpp"

namespace gentity::arena {
namespace {

/// A part of the world entity: how many players began the round.
struct RoundStarters {
  static constexpr std::string_view part_name = "round_starters";

  int red = 0;
  int blue = 0;

  void declare(Fields& fields) {
    fields.state("red", red);
    fields.state("blue", blue);
  }
};

struct Survivors {
  int count = 0;
  std::int64_t health = 0;
};

Survivors survivors_of(const Level& level, Team team) {
  Survivors found;
  for (const Entity player : players(level)) {
    if (player_team(level, player) != team || !is_living(level, player)) continue;
    ++found.count;
    found.health += level.health(player);
  }
  return found;
}

}  // namespace

void declare_team_rounds(Registry& registry) { registry.add(part<RoundStarters>); }

void count_starters(Level& level) {
  level.add<RoundStarters>(world_entity) = {survivors_of(level, Team::red).count,
                                            survivors_of(level, Team::blue).count};
}

std::optional<RoundWin> win_by_elimination(const Level& level) {
  if (survivors_of(level, Team::blue).count == 0) return RoundWin{Team::red};
  if (survivors_of(level, Team::red).count == 0) return RoundWin{Team::blue};
  return std::nullopt;
}

std::optional<RoundWin> win_on_time(const Level& level) {
  const auto* found = level.find<RoundStarters>(world_entity);
  const RoundStarters starters = found != nullptr ? *found : RoundStarters{};
  const Survivors red = survivors_of(level, Team::red);
  const Survivors blue = survivors_of(level, Team::blue);
  const std::int64_t share_lead = std::int64_t{red.count} * starters.blue - std::int64_t{blue.count} * starters.red;
  if (share_lead != 0) return RoundWin{share_lead > 0 ? Team::red : Team::blue, WonBy::survivors};
  if (red.health != blue.health) return RoundWin{red.health > blue.health ? Team::red : Team::blue, WonBy::health};
  return std::nullopt;
}

std::string award_round(Level& level, const RoundWin& win) {
  // The log has these words, so they keep the stock game's spelling.
  static constexpr std::array reasons{"by eleminating the enemy team", "due to more survivors",
                                      "due to more health left", "by defending the flag"};
  add_team_score(level, win.team);
  if (win.how == WonBy::elimination) cheer_team(level, win.team);
  std::string news = fmt::format("{} wins round {} {}!", team_in_capitals(win.team), round_number(level),
                                 reasons.at(static_cast<int>(win.how)));
  tell_of(level, {}, news);
  return news;
}

std::string declare_draw(Level& level) {
  std::string news = fmt::format("Round {} ended in a draw!", round_number(level));
  tell_of(level, {}, news);
  return news;
}

bool died_in_round(Level& level, Entity /*victim*/) { return level.now() >= current_round(level).starts_at; }

}  // namespace gentity::arena
