#include "games/et/match_rules.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/settings.hpp"
#include "games/et/game_types/game_types.hpp"
#include "games/et/match/flow.hpp"
#include "games/et/match/format.hpp"
#include "games/et/match/match_state.hpp"
#include "games/et/match/referee.hpp"
#include "games/et/players/life.hpp"
#include "games/et/round.hpp"
#include "games/et/shown/lists.hpp"

namespace gentity::et {
namespace {

/// The parts in which the world keeps the state of one round.
constexpr auto round_parts =
    std::to_array<std::string_view>({"round", "script_world", "tracks", "presentation", "spawn_places", "fire_support",
                                     "minefields", "brush_models", "limbo_cameras"});

class EtMatchRules final : public MatchRules {
 public:
  void check_declared(const GameType& type) const override {
    if (!type.teams) throw CallError("a game type of W:ET needs 'teams'");
    if (type.shown_as && (*type.shown_as < stock_type::objective || *type.shown_as > stock_type::map_voting))
      throw CallError("in W:ET 'shown_as' must be from 2 to 6");
    const TeamItemHooks& items = type.team_items;
    const bool has_items = items.spawn || items.drop || items.touch || items.lost || items.release || items.hurt ||
                           items.base || items.protects || items.after_death;
    const RoundRules& rounds = type.rounds;
    const bool has_rounds = rounds.load_out || rounds.locked_spawns || rounds.forced_respawns || rounds.kill_awards ||
                            rounds.drain || rounds.frame || rounds.may_enter || rounds.counts_death ||
                            rounds.respawn_wait || rounds.winning_lead;
    for (const auto& [name, is_given] : {std::pair("map_key", !type.map_key.empty()),
                                         {"pools_scores", type.pools_scores},
                                         {"scarce_weapons", type.scarce_weapons},
                                         {"team_items", has_items},
                                         {"rounds", has_rounds},
                                         {"duel", type.duel},
                                         {"allows_runes", !type.allows_runes},
                                         {"has_players", type.has_players != nullptr},
                                         {"enter", type.enter != nullptr},
                                         {"leave", type.leave != nullptr},
                                         {"intermission", type.intermission != nullptr},
                                         {"rematch", type.rematch != nullptr}}) {
      if (is_given) throw CallError(fmt::format("only the arena game has '{}'", name));
    }
  }

  /// Scripts test for numbers that no game type has, such as single player's, so those are accepted.
  void check_choice(const Level& level, int number) const override {
    if (number < 0 || number > last_stock_game_type) MatchRules::check_choice(level, number);
  }

  [[nodiscard]] std::string_view team_name(Team team) const override { return side_name(team); }
  [[nodiscard]] MatchPhase phase(const Level& level) const override {
    return round_of(level).intermission ? MatchPhase::intermission : match_of(level).warm_up.phase;
  }
  [[nodiscard]] std::optional<GameOutcome> outcome_after(const Level& level, GameOutcome round) const override {
    if (!format_of(level).has_rounds || recorded_outcome(level)) return round;
    const std::optional<Team> winner = round_of(level).match_winner;
    if (!winner) return std::nullopt;
    round.winner = side_name(*winner);
    return round;
  }
  bool console_command(Level& level, std::string_view verb, std::string_view rest) const override {
    return run_match_console_command(level, verb, rest);
  }

  [[nodiscard]] bool time_is_up(const Level& level) const override { return et::time_is_up(level); }
  void end_match(Level& level, const Decision& decision) const override {
    round_of(level).winner = decision.player ? level.get<Client>(decision.player).team : decision.team;
    announce(level, Entity{}, decision.message);
    end_round(level, {}, {decision.reason, decision.reason});
  }

  void withdraw(Level& level, Entity player) const override { wait_in_limbo(level, player); }
  void reset_world(Level& level) const override {
    for (const std::string_view name : round_parts) reset_world_part(level, name);
    forget_shown_round(level);
    set_up_round(level);
  }
  /// Scripts choose the spawn points and hide what is not yet built within the level's first frames, which last this.
  [[nodiscard]] Time set_up_time() const override { return 750ms; }
};

}  // namespace

void declare_game_types(Registry& registry) {
  set_match_rules(registry, std::make_shared<const EtMatchRules>());
  declare_match_flow(registry);
  declare_objective(registry);
  declare_stopwatch(registry);
  declare_campaign(registry);
  declare_last_man_standing(registry);
  declare_map_voting(registry);
}

void warn_of_missing_game_type(Level& level) {
  const std::optional<std::string_view> given = given_setting(level, game_type_setting);
  if (!given || leading_int(*given) == game_type(level).number) return;
  level.warn({}, "unknown-setting",
             fmt::format("the setting {} is ignored: there is no game type {}, so the objective round is played",
                         game_type_setting, *given));
}

}  // namespace gentity::et
