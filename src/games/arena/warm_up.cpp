#include "games/arena/warm_up.hpp"

#include <utility>

#include "engine/core/outbox.hpp"
#include "games/arena/match.hpp"
#include "games/arena/match_rules.hpp"
#include "games/arena/match_settings.hpp"
#include "games/arena/restart.hpp"
#include "gentity/arena/match.hpp"

namespace gentity::arena {
namespace {

/// A part of the world entity, once a countdown has begun.
struct CountdownLength {
  static constexpr std::string_view part_name = "countdown_length";

  int seconds = 0;  ///< The `g_warmup` that it began with.

  void declare(Fields& fields) { fields.state("seconds", seconds); }
};

void wait_for_players(Level& level) {
  match_of(level).warm_up.phase = MatchPhase::warm_up;
  outbox_of(level).set_configstring(configstring::warm_up, "-1");
  outbox_of(level).print("Warmup:");
}

bool has_usual_players(Level& level) {
  if (!is_team_game(level) || shown_game_type(level) == stock_team_deathmatch) return count_players(level) >= 2;
  return count_players(level, Team::red) > 0 && count_players(level, Team::blue) > 0;
}

/// Asks the game type. Without its players, or with one whom it has just brought in, the match is back in warm-up.
bool has_own_players(Level& level) {
  const int before = count_players(level);
  const bool has_players = game_type(level).has_players(level);
  WarmUp& warm_up = match_of(level).warm_up;
  if (has_players && count_players(level) != before) warm_up.phase = MatchPhase::warm_up;
  if (!has_players && warm_up.phase == MatchPhase::playing) wait_for_players(level);
  return has_players;
}

}  // namespace

void declare_warm_up(Registry& registry) { registry.add(part<CountdownLength>); }

void begin_warm_up(Level& level, bool is_over) {
  match_of(level).warm_up = {};
  outbox_of(level).set_configstring(configstring::warm_up, "");
  if (match_settings(level).warms_up && !is_over) wait_for_players(level);
}

void advance_warm_up(Level& level) {
  Match& match = match_of(level);
  WarmUp& warm_up = match.warm_up;
  const bool type_decides = static_cast<bool>(game_type(level).has_players);
  if (!type_decides && warm_up.phase == MatchPhase::playing) return;
  if (match.ended_at || is_restart_due(level) || count_players(level) == 0) return;
  const bool has_players = type_decides ? has_own_players(level) : has_usual_players(level);
  if (warm_up.phase == MatchPhase::playing) return;

  const int seconds = match_settings(level).warm_up_seconds;
  const bool has_new_length = std::exchange(level.add<CountdownLength>(world_entity).seconds, seconds) != seconds;
  if (has_players && has_new_length) warm_up.phase = MatchPhase::warm_up;
  if (has_players && type_decides && seconds <= 1) {
    warm_up = {};
    return outbox_of(level).set_configstring(configstring::warm_up, "0");
  }
  // Clients round what is left up, so they count from `g_warmup`.
  switch (warm_up.advance(level.now(), has_players, std::chrono::seconds(std::max(seconds - 1, 0)))) {
    case WarmUp::Step::none: break;
    case WarmUp::Step::countdown_begun:
      level.log("countdown", {}, "begins");
      outbox_of(level).set_configstring(configstring::warm_up,
                                        std::to_string(client_time(level, warm_up.countdown_ends)));
      break;
    case WarmUp::Step::countdown_stopped:
      level.log("countdown", {}, "stops");
      wait_for_players(level);
      break;
    case WarmUp::Step::countdown_over: request_restart(level, {.into_play = true}); break;
  }
}

}  // namespace gentity::arena
