// Objective: one round, which the map's script decides.
#include "games/et/commands/messages.hpp"
#include "games/et/game_types/game_types.hpp"
#include "games/et/match/format.hpp"
#include "games/et/round.hpp"
#include "games/et/script/events.hpp"

namespace gentity::et {
namespace {

/// When the time is up, the script has a last word, and the side that it has named wins. With none named, play goes on.
void check_time_limit(Level& level) {
  if (!time_is_up(level) || round_of(level).winner == Team::free) return;
  resume_round_cause(level);
  level.log("time_limit", game_manager(level));
  raise_event(level, game_manager(level), ScriptEvent::trigger, "timelimit_hit");
  print_to(level, all_clients, time_limit_hit.logged);
  end_round(level, game_manager(level), time_limit_hit);
}

/// Scores never decide at the time limit. They do before it, in a mod's variant that has a score limit.
std::optional<Decision> check_score_limit(Level& level) {
  return time_is_up(level) ? std::nullopt : check_limits(level);
}

/// The winner is not fixed here, because the script may still name another until the end of the frame.
void end_by_script(Level& level, Team /*winner*/, Entity by) { end_round(level, by, {"script", "Wolf EndRound."}); }

}  // namespace

GameType objective_round(std::string name, std::string title) {
  return {.name = std::move(name),
          .title = std::move(title),
          .frame = check_time_limit,
          .outcome = check_score_limit,
          .objective_won = end_by_script};
}

void declare_objective(Registry& registry) {
  add_stock_game_type(registry, objective_round("objective", "objective"), {.number = stock_type::objective});
}

}  // namespace gentity::et
