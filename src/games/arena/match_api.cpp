// The calls of gentity/arena/match.hpp that belong to no other file.
#include <charconv>

#include "engine/level/server_link.hpp"
#include "engine/level/spawn.hpp"
#include "games/arena/player.hpp"
#include "games/arena/require.hpp"
#include "games/arena/restart.hpp"
#include "gentity/arena/match.hpp"

namespace gentity::arena {
namespace {

ScoreboardEntry entry_of(const Level& level, Entity player) {
  require_client(level, player);
  const auto* entry = level.find<ScoreboardEntry>(player);
  return entry != nullptr ? *entry : ScoreboardEntry{};
}

}  // namespace

bool restart_match_in(Level& level, Time delay) {
  require_arena(level);
  if (delay < 0ms || delay > std::chrono::hours(1)) throw CallError("the delay must be from 0 to an hour");
  return request_restart(level, {.delay = delay});
}

int duel_wins(const Level& level, Entity player) { return entry_of(level, player).wins; }

int duel_losses(const Level& level, Entity player) { return entry_of(level, player).losses; }

void shuffle_teams(Level& level) {
  require_arena(level);
  if (!is_team_game(level)) throw CallError("only a game type with teams can be shuffled");
  run_as_step(level, [&] {
    constexpr std::array deal{Team::red, Team::blue, Team::blue, Team::red};
    std::size_t dealt = 0;
    for (const Entity player : ranked_players(level)) {
      if (!is_bot(level, player)) deal_to_team(level, player, deal.at(dealt++ % deal.size()));
    }
    request_restart(level, {});
  });
}

std::int64_t client_time(const Level& level, Time time) {
  require_arena(level);
  const std::vector<std::string> epoch = server_list(level, clock_epoch_list);
  std::int64_t ms = 0;
  if (!epoch.empty()) std::from_chars(epoch[0].data(), epoch[0].data() + epoch[0].size(), ms);
  return time.count() - ms;
}

}  // namespace gentity::arena
