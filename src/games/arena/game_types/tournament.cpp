// Two play, and the rest wait their turn. The winner stays on.
#include <algorithm>
#include <utility>

#include "games/arena/game_types/game_types.hpp"
#include "gentity/arena.hpp"
#include "gentity/arena/match.hpp"
#include "gentity/player.hpp"

namespace gentity::arena {
namespace {

constexpr std::size_t duellists = 2;

/// A part of the world entity.
struct Duel {
  static constexpr std::string_view part_name = "duel";

  bool is_counted = false;  ///< The result has gone into the records.

  void declare(Fields& fields) { fields.state("is_counted", is_counted); }
};

void add_to_record(Level& level, Entity player, int wins, int losses) {
  constexpr int most_shown = 9999;
  show_duel_record(level, player, std::min(duel_wins(level, player) + wins, most_shown),
                   std::min(duel_losses(level, player) + losses, most_shown));
}

void start_duel(Level& level) { level.add<Duel>(world_entity) = {}; }

bool has_free_place(Level& level) {
  const std::size_t playing = ranked_players(level).size();
  return playing < duellists && playing + static_cast<std::size_t>(loading_players(level)) < duellists;
}

/// A duellist who asks for any team gives up.
Team choose_duel_team(Level& level, Entity player, Team wish) {
  if (player_team(level, player) != Team::spectator) add_to_record(level, player, 0, 1);
  return has_free_place(level) ? wish : Team::spectator;
}

/// Brings in a challenger for one who plays alone.
bool has_duellists(Level& level) {
  if (ranked_players(level).size() < duellists) {
    if (const std::vector<Entity> queue = waiting_spectators(level); !queue.empty() && has_free_place(level))
      set_team(level, queue.front(), Team::free);
  }
  return ranked_players(level).size() >= duellists;
}

void count_result(Level& level) {
  if (std::exchange(level.add<Duel>(world_entity).is_counted, true)) return;
  const std::vector<Entity> ranked = ranked_players(level);
  if (!ranked.empty()) add_to_record(level, ranked[0], 1, 0);
  if (ranked.size() >= duellists) add_to_record(level, ranked[1], 0, 1);
}

void leave_duel(Level& level, Entity player) {
  if (player_team(level, player) == Team::spectator) return;
  const std::vector<Entity> ranked = ranked_players(level);
  if (match_phase(level) == MatchPhase::intermission) {
    count_result(level);
    restart_match_in(level);
  } else if (match_phase(level) == MatchPhase::playing && ranked.size() == duellists && ranked[1] == player) {
    add_to_record(level, ranked[0], 1, 0);
  }
}

void send_loser_to_queue(Level& level) {
  if (const std::vector<Entity> ranked = ranked_players(level); ranked.size() == duellists)
    set_team(level, ranked[1], Team::spectator);
}

}  // namespace

void declare_tournament(Registry& registry) {
  registry.add(part<Duel>);
  GameType type{.number = 1, .name = "tournament", .map_key = "tournament", .limit = "fraglimit", .shown_as = 1};
  type.duel = true;
  type.start = start_duel;
  type.choose_team = choose_duel_team;
  type.has_players = has_duellists;
  type.leave = leave_duel;
  type.intermission = count_result;
  type.rematch = send_loser_to_queue;
  add_game_type(registry, std::move(type));
}

}  // namespace gentity::arena
