// Last man standing: each player has a few lives a round, and those who stay in the longest score.
#include <fmt/core.h>

#include "games/arena/game_types/bases.hpp"
#include "games/arena/game_types/game_types.hpp"
#include "games/arena/game_types/round_cycle.hpp"
#include "gentity/arena.hpp"
#include "gentity/messages.hpp"
#include "gentity/player.hpp"

namespace gentity::arena {
namespace {

constexpr int overtime_damage = 5;
constexpr int most_lives = 9999;

struct LastManSettings {
  static constexpr std::string_view part_name = "last_man_settings";

  int lives = 1;
  int mode = 0;

  [[nodiscard]] bool scores_each_elimination() const { return mode == 2 || mode == 3; }
  [[nodiscard]] bool has_overtime() const { return mode != 1 && mode != 3; }

  void declare(Fields& fields) {
    using enum SettingRules::Flag;
    fields.setting("g_lms_lives", lives, "Each player's lives in a round of last man standing.",
                   {announced, 1, most_lives});
    fields.setting("g_lms_mode", mode,
                   "Survivors score at the round's end (0, 1) or at each elimination (2, 3). 0 and 2 have overtime.",
                   {announced | server_info, 0, 3});
  }
};

/// A part of a player.
struct LivesLeft {
  static constexpr std::string_view part_name = "lives_left";

  int count = 0;

  void declare(Fields& fields) { fields.state("count", count, "In this round, with the present one."); }
};

const LastManSettings& last_man_settings(const Level& level) { return level.get<LastManSettings>(world_entity); }

/// The dead are still in until their wait to respawn is over.
std::vector<Entity> players_still_in(const Level& level) {
  std::vector<Entity> found = players(level);
  std::erase_if(found, [&](Entity player) {
    return player_team(level, player) == Team::spectator || is_eliminated(level, player);
  });
  return found;
}

void set_lives(Level& level, Entity player, int count) {
  level.add<LivesLeft>(player).count = count = std::clamp(count, 0, most_lives);
  show_lives(level, player, count);
}

void deal_lives(Level& level, Entity player) { set_lives(level, player, std::max(last_man_settings(level).lives, 1)); }

bool spend_life(Level& level, Entity player) {
  set_lives(level, player, level.add<LivesLeft>(player).count - 1);
  return level.get<LivesLeft>(player).count == 0;
}

void note_elimination(Level& level, Entity player, bool on_joining) {
  set_lives(level, player, 0);
  if (!current_round(level).live) return;
  if (!on_joining && last_man_settings(level).scores_each_elimination()) reward_survivors(level, 1);
  print_line(level, fmt::format("LMS: {} {} 1: Player \"{}^7\" eliminated!", round_number(level), player.slot,
                                player_name(level, player)));
}

void log_last_man_start(Level& level) {
  print_line(level, fmt::format("LMS: {} -1 0: {}", round_number(level), start_news(level)));
}

void judge_last_man(Level& level);

constexpr RoundSteps last_man_steps{.judge = judge_last_man,
                                    .prepare = deal_lives,
                                    .begin = log_last_man_start,
                                    .is_out = spend_life,
                                    .eliminated = note_elimination};

void judge_last_man(Level& level) {
  const LastManSettings& settings = last_man_settings(level);
  const std::vector<Entity> still_in = players_still_in(level);
  if (still_in.size() > 1 && (settings.has_overtime() || !round_time_is_up(level))) {
    // Those who have come back with another life began it locked.
    for (const Entity player : still_in) lock_weapons(level, player, false);
    return;
  }
  if (!settings.scores_each_elimination()) reward_survivors(level, 1);
  if (still_in.size() == 1) {
    tell_of(level, still_in.front(), "is the last one standing!");
    cheer(level, still_in.front());
  } else {
    tell_of(level, {}, still_in.empty() ? "Nobody is left standing." : "The round's time is up.");
  }
  end_round(level, last_man_steps);
}

/// Overtime wears everyone down, until only one has any health.
int drain_in_overtime(Level& level, Entity player) {
  if (!round_time_is_up(level) || !last_man_settings(level).has_overtime()) return 0;
  const auto is_living_rival = [&](Entity other) { return other != player && is_living(level, other); };
  return std::ranges::any_of(players(level), is_living_rival) ? overtime_damage : 0;
}

}  // namespace

void declare_last_man_standing(Registry& registry) {
  constexpr int number = 10;
  registry.add_settings(part<LastManSettings>);
  registry.add(part<LivesLeft>);
  add_game_type(registry, in_rounds({.number = number,
                                     .name = "lms",
                                     .title = "last man standing",
                                     .map_key = "lms",
                                     .limit = "fraglimit",
                                     .shown_as = number,
                                     .scores_kills = false,
                                     .rounds = {.kill_awards = true, .drain = drain_in_overtime}},
                                    last_man_steps));
}

}  // namespace gentity::arena
