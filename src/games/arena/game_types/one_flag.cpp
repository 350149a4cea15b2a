// One flag: a team scores by bringing the neutral flag to the enemy's, which never moves.
#include <fmt/core.h>

#include "games/arena/game_types/bases.hpp"
#include "games/arena/game_types/flags.hpp"
#include "games/arena/game_types/game_types.hpp"
#include "games/arena/game_types/kill_bonuses.hpp"
#include "gentity/arena.hpp"
#include "gentity/bot_goals.hpp"
#include "gentity/messages.hpp"
#include "gentity/player.hpp"

namespace gentity::arena {
namespace {

constexpr Team neutral = Team::free;

bool has_neutral_flag(const Level& level, Entity player) { return carried_flag(level, player) == neutral; }

void report_one_flag(Level& level, Entity player, FlagAction deed, int team, std::string_view words) {
  // Programs that read the log expect the stock game's two spellings.
  const std::string_view head = deed == FlagAction::killed_carrier ? "1fCTF" : "1FCTF";
  tell_of(level, player, words);
  log_deed(level, fmt::format("{}: {} {} {}", head, player.slot, team, static_cast<int>(deed)), player, words);
}

void log_neutral_return(Level& level, Team /*colour*/) {
  print_line(level,
             fmt::format("1FCTF: -1 {} {}: The flag was returned!", no_team, static_cast<int>(FlagAction::returned)));
}

void spawn_one_flag_item(Level& level, Entity item) {
  const std::optional<Team> stand = obelisk_team(level, item);
  stand ? show_base(level, item, *stand) : add_flag(level, item);
}

void drop_neutral_flag(Level& level, Entity item) {
  if (flag_colour(level, item) == neutral) drop_flag(level, item);
}

bool lose_one_flag_item(Level& level, Entity item) {
  const std::optional<Team> colour = flag_colour(level, item);
  if (colour == neutral) recall_flag(level, neutral, log_neutral_return);
  return colour.has_value();
}

void release_neutral_flag(Level& level, Entity player, Release how) {
  if (has_neutral_flag(level, player)) release_flag(level, player, how, log_neutral_return);
}

bool touch_one_flag_item(Level& level, Entity item, Entity player) {
  if (!is_on_side(level, player)) return false;
  const std::optional<Team> colour = flag_colour(level, item);
  const Team team = player_team(level, player);
  if (colour == neutral && may_take(level, item, player)) {
    note_team_item(level, item, player);
    report_one_flag(level, player, FlagAction::took, static_cast<int>(team), "got the flag!");
    take_flag(level, item, player);
    return true;
  }
  if (colour == other_team(team) && has_neutral_flag(level, player)) {
    note_team_item(level, item, player);
    report_one_flag(level, player, FlagAction::captured, no_team, "captured the flag!");
    score_capture(level, player, item);
    reset_flag(level, neutral);
  }
  return false;
}

void score_one_flag_kill(Level& level, Entity victim, const Hit& hit) {
  const Entity killer = hit.attacker;
  const Team losers = player_team(level, victim);
  const bool was_carrier = has_neutral_flag(level, victim);
  if (const Entity goal = home_flag(level, other_team(losers)); was_carrier && goal)
    check_near_capture(level, victim, killer, level.net(goal).origin);

  if (!is_enemy_player(level, killer, victim)) return;
  if (!was_carrier) {
    reward_base_defence(level, victim, killer, flag_base(level, other_team(losers)));
    return;
  }
  note_carrier_kill(level, killer);
  reward_carrier_kill(level, victim, killer, 2);
  report_one_flag(level, killer, FlagAction::killed_carrier, static_cast<int>(losers),
                  fmt::format("fragged {}'s flag carrier!", team_in_capitals(losers)));
}

void one_flag_goals(const Level& level, Entity bot, std::vector<BotGoal>& goals) {
  const Team team = player_team(level, bot);
  const Entity holder = flag_holder(level, neutral);
  const Entity own_base = home_flag(level, team);
  const Entity enemy_base = home_flag(level, other_team(team));
  if (!holder || !own_base || !enemy_base) return;

  if (holder == bot) {
    goals.push_back({.entity = enemy_base, .priority = 90, .name = "bring the flag to the enemy's"});
  } else if (!is_player(level, holder)) {
    goals.push_back({.entity = holder, .place = flag_base(level, neutral), .priority = 65, .name = "get the flag"});
  } else if (player_team(level, holder) == team) {
    goals.push_back({.kind = BotGoalKind::escort, .entity = holder, .priority = 60, .name = "escort the carrier"});
  } else {
    goals.push_back({.kind = BotGoalKind::attack, .entity = holder, .priority = 75, .name = "stop the carrier"});
    goals.push_back({.kind = BotGoalKind::guard, .entity = own_base, .priority = 70, .name = "defend the base"});
  }
}

}  // namespace

void declare_one_flag(Registry& registry) {
  constexpr int number = 5;
  add_game_type(registry, {.number = number,
                           .name = "oneflag",
                           .title = "one flag",
                           .map_key = "oneflag",
                           .teams = true,
                           .limit = "capturelimit",
                           .shown_as = number,
                           .start = [](Level& level) { begin_flag(level, neutral); },
                           .kill = score_one_flag_kill,
                           .spawn_point = spawn_at_own_base,
                           .team_items = {.spawn = spawn_one_flag_item,
                                          .drop = drop_neutral_flag,
                                          .touch = touch_one_flag_item,
                                          .lost = lose_one_flag_item,
                                          .release = release_neutral_flag,
                                          .base = flag_base},
                           .needs = {flag_classname(neutral), flag_classname(Team::red), flag_classname(Team::blue)},
                           .bot_goals = one_flag_goals});
}

}  // namespace gentity::arena
