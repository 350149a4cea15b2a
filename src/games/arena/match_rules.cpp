#include "games/arena/match_rules.hpp"

#include <fmt/core.h>

#include "engine/level/match/match_rules.hpp"
#include "games/arena/console_commands.hpp"
#include "games/arena/game_types/game_types.hpp"
#include "games/arena/match.hpp"
#include "games/arena/match_end.hpp"
#include "games/arena/restart.hpp"
#include "games/arena/weapons/weapons.hpp"
#include "gentity/arena.hpp"

namespace gentity::arena {
namespace {

struct StockGameType {
  std::string_view title;
  bool teams = true;
};

/// By number.
constexpr std::array<StockGameType, last_stock_game_type + 1> stock_game_types{{{"free for all", false},
                                                                                {"tournament", false},
                                                                                {"single player", false},
                                                                                {"team deathmatch"},
                                                                                {"capture the flag"},
                                                                                {"one flag"},
                                                                                {"overload"},
                                                                                {"harvester"},
                                                                                {"elimination"},
                                                                                {"CTF elimination"},
                                                                                {"last man standing", false},
                                                                                {"double domination"},
                                                                                {"domination"}}};

bool is_stock(int number) { return number >= 0 && number <= last_stock_game_type; }

class ArenaMatchRules final : public MatchRules {
 public:
  void check_declared(const GameType& type) const override {
    if (type.objective_won) throw CallError("'objective_won' is W:ET's: the arena game has no map scripts");
    if (!type.shown_as) return;
    if (!is_stock(*type.shown_as) || *type.shown_as == stock_single_player)
      throw CallError(fmt::format("'shown_as' must be 0, 1, or from 3 to {}", last_stock_game_type));
    const StockGameType& shown = stock_game_types.at(*type.shown_as);
    if (shown.teams != type.teams) {
      throw CallError(
          fmt::format("'shown_as' is {} ({}), which needs 'teams' to be {}", *type.shown_as, shown.title, shown.teams));
    }
  }
  void check_choice(const Level& level, int number) const override { require_game_type(game_types(level), number); }
  void choose_game_type(Level& level, int number) const override { match_of(level).type = number; }
  [[nodiscard]] std::optional<int> game_type_number(const Level& level) const override { return match_of(level).type; }

  [[nodiscard]] int team_score(const Level& level, Team team) const override {
    return match_of(level).team_scores.at(static_cast<int>(team));
  }
  void set_team_score(Level& level, Team team, int score) const override {
    match_of(level).team_scores.at(static_cast<int>(team)) = score;
  }
  void team_scored(Level& level, Team team, int points, Vec3 origin) const override {
    const bool red = team == Team::red;
    const int lead = team_score(level, team) - team_score(level, red ? Team::blue : Team::red);
    const TeamSound took_lead = red ? TeamSound::red_took_lead : TeamSound::blue_took_lead;
    const TeamSound scored = red ? TeamSound::red_scored : TeamSound::blue_scored;
    play_team_sound(level, origin, lead == 0 ? TeamSound::teams_tied : lead > 0 && lead <= points ? took_lead : scored);
  }

  [[nodiscard]] MatchPhase phase(const Level& level) const override {
    return match_outcome(level) ? MatchPhase::intermission : match_of(level).warm_up.phase;
  }
  [[nodiscard]] std::optional<Time> restarted_at(const Level& level) const override {
    return arena::restarted_at(level);
  }
  bool console_command(Level& level, std::string_view verb, std::string_view rest) const override {
    return arena::console_command(level, verb, rest);
  }

  [[nodiscard]] bool time_is_up(const Level& level) const override {
    const std::chrono::minutes limit(arena_settings(level).time_limit);
    return limit > 0ms && level.now() - match_start(level) >= limit;
  }
  void end_match(Level& level, const Decision& decision) const override { announce_end(level, decision); }

  void withdraw(Level& level, Entity player) const override { disarm(level, player); }
  void reset_world(Level& level) const override { reset_world_part(level, "locations"); }
};

}  // namespace

void declare_game_types(Registry& registry) {
  set_match_rules(registry, std::make_shared<const ArenaMatchRules>());
  declare_free_for_all(registry);
  declare_tournament(registry);
  declare_team_deathmatch(registry);
  declare_capture_the_flag(registry);
  declare_one_flag(registry);
  declare_overload(registry);
  declare_harvester(registry);
  declare_elimination(registry);
  declare_ctf_elimination(registry);
  declare_last_man_standing(registry);
  declare_double_domination(registry);
  declare_domination(registry);
}

void require_game_type(std::span<const GameType> types, int number) {
  if (find_game_type(types, number) != nullptr) return;
  refuse_game_type(types, number, is_stock(number) ? stock_game_types.at(number).title : "no such game type");
}

std::string_view map_key_of(const GameType& type) {
  return !type.map_key.empty() ? std::string_view(type.map_key) : type.teams ? "team" : "ffa";
}

int shown_game_type(const Level& level) {
  const GameType& type = game_type(level);
  return type.shown_as.value_or(type.teams ? stock_team_deathmatch : 0);
}

std::string_view shown_limit_setting(const Level& level) {
  const int shown = shown_game_type(level);
  return stock_game_types.at(shown).teams && shown != stock_team_deathmatch ? "capturelimit" : "fraglimit";
}

}  // namespace gentity::arena
