// Harvester: each death throws a skull from the neutral obelisk, and a team scores by bringing the enemy's skulls to
// the enemy's obelisk.
#include <fmt/core.h>

#include "games/arena/game_types/bases.hpp"
#include "games/arena/game_types/flags.hpp"
#include "games/arena/game_types/game_types.hpp"
#include "games/arena/game_types/kill_bonuses.hpp"
#include "games/arena/game_types/obelisks.hpp"
#include "gentity/arena.hpp"
#include "gentity/bot_goals.hpp"
#include "gentity/entities.hpp"
#include "gentity/player.hpp"

namespace gentity::arena {
namespace {

struct HarvesterSettings {
  static constexpr std::string_view part_name = "harvester_settings";

  int skull_timeout = 30;

  void declare(Fields& fields) {
    fields.setting("g_cubeTimeout", skull_timeout, "Seconds for which a new skull lasts, in harvester.", {.low = 0});
  }
};

/// The numbers of the log's `HARVESTER` lines.
enum class SkullAction : std::uint8_t { delivered, killed_carrier, destroyed, collected };

std::string_view skull_classname(Team colour) { return colour == Team::red ? "item_redcube" : "item_bluecube"; }

/// The line has the team of `victim`, if there is one, and otherwise the player's own.
void log_skulls(Level& level, Entity player, SkullAction deed, Entity victim, int count, std::string_view words) {
  const Team team = player_team(level, victim ? victim : player);
  log_deed(level,
           fmt::format("HARVESTER: {} {} {} {} {}", player.slot, static_cast<int>(team), static_cast<int>(deed),
                       victim ? static_cast<int>(victim.slot) : -1, count),
           player, words);
}

void deliver_skulls(Level& level, Entity self, Entity player) {
  if (!is_on_side(level, player)) return;
  const Team team = player_team(level, player);
  const int count = carried_skulls(level, player);
  if (count == 0 || level.get<Obelisk>(self).team != other_team(team)) return;

  const Vec3 place = level.shared(self).origin;
  const std::string words = fmt::format("brought in {} skull{}", count, count == 1 ? "" : "s");
  set_carried_skulls(level, player, 0);
  tell_of(level, player, words + '.');
  log_skulls(level, player, SkullAction::delivered, {}, count, fmt::format("{} for {}", words, team_in_capitals(team)));
  score_for_team(level, team, count, place);
  award_points(level, player, 5 * count, place);
  for (int skull = 0; skull < count; ++skull) give_award(level, player, Award::capture);
  // The line names the base, and not the team that scores.
  play_team_sound(level, place, team == Team::red ? TeamSound::blue_captured : TeamSound::red_captured);
}

void spawn_harvester_item(Level& level, Entity item) {
  const std::optional<Team> team = obelisk_team(level, item);
  if (!team) return add_flag(level, item);
  if (const Entity body = raise_obelisk(level, item, *team, contents::trigger)) level.on_touch(body, deliver_skulls);
}

void start_harvester(Level& level) {
  for (const Team colour : {Team::red, Team::blue}) precache_item(level, skull_classname(colour));
}

/// A skull is removed here, and never picked up as other items are, so it makes no sound.
bool touch_skull(Level& level, Entity item, Entity player) {
  if (!is_on_side(level, player)) return false;
  const Team team = player_team(level, player);
  const bool is_own = level.classname(item) == skull_classname(team);
  const bool is_prize =
      level.classname(item) == skull_classname(other_team(team)) && carried_skulls(level, player) < most_skulls;
  if ((!is_own && !is_prize) || !may_take(level, item, player)) return false;

  note_team_item(level, item, player);
  level.log("pickup", player, level.classname(item));
  if (is_prize) set_carried_skulls(level, player, carried_skulls(level, player) + 1);
  log_skulls(level, player, is_own ? SkullAction::destroyed : SkullAction::collected, {}, 1,
             is_own ? "destroyed a skull." : "picked up a skull.");
  level.free(item);
  return false;
}

void drop_skulls(Level& level, Entity player, Release how) {
  const int count = carried_skulls(level, player);
  if (how != Release::drop || count == 0) return;
  set_carried_skulls(level, player, 0);
  const std::string_view classname = skull_classname(other_team(player_team(level, player)));
  for (int skull = 0; skull < count; ++skull) drop_item(level, player, classname);
}

void throw_skull(Level& level, Entity victim) {
  constexpr Vec3 above_generator{0, 0, 44};
  set_carried_skulls(level, victim, 0);
  const Entity generator = obelisk_body(level, Team::free);
  const auto yaw = static_cast<float>(level.now().count() % 360);
  Vec3 velocity = axes_of({0, yaw, 0}).forward * 150;
  velocity.z += static_cast<float>(200 + 50 * level.random().spread());
  const Entity skull = launch_item(level, skull_classname(player_team(level, victim)),
                                   generator ? level.shared(generator).origin + above_generator : Vec3{}, velocity);
  const std::chrono::seconds lasts(std::max(level.get<HarvesterSettings>(world_entity).skull_timeout, 0));
  if (skull) level.think(skull, lasts);
}

void score_harvester_kill(Level& level, Entity victim, const Hit& hit) {
  const Entity killer = hit.attacker;
  const Team losers = player_team(level, victim);
  const int count = carried_skulls(level, victim);
  if (const std::optional<Vec3> goal = obelisk_base(level, other_team(losers)); count > 0 && goal)
    check_near_capture(level, victim, killer, *goal);

  if (!is_enemy_player(level, killer, victim)) return;
  if (count == 0) {
    reward_base_defence(level, victim, killer, obelisk_base(level, Team::free));
    return;
  }
  reward_carrier_kill(level, victim, killer, 2 * count * count);
  tell_of(level, killer, fmt::format("fragged {}'s skull carrier!", team_in_capitals(losers)));
  log_skulls(
      level, killer, SkullAction::killed_carrier, victim, count,
      fmt::format("fragged {} ({}) who had {} skulls.", player_name(level, victim), team_in_capitals(losers), count));
}

void harvester_goals(const Level& level, Entity bot, std::vector<BotGoal>& goals) {
  const Team team = player_team(level, bot);
  const int count = carried_skulls(level, bot);
  const Entity goal = obelisk_body(level, other_team(team));
  if (!goal) return;
  // With one skull a bot still takes others that it sees. With more it runs.
  if (count > 0) goals.push_back({.entity = goal, .priority = count == 1 ? 70 : 85, .name = "deliver the skulls"});
  for (const Entity skull : entities_of_class(level, skull_classname(other_team(team))))
    goals.push_back({.entity = skull, .priority = 70, .most_bots = 2, .name = "collect a skull"});
  for (const Entity skull : entities_of_class(level, skull_classname(team)))
    goals.push_back({.entity = skull, .priority = 55, .most_bots = 1, .name = "destroy a skull"});
  for (const Entity enemy : players(level)) {
    if (is_enemy_player(level, enemy, bot) && carried_skulls(level, enemy) > 0)
      goals.push_back({.kind = BotGoalKind::attack, .entity = enemy, .priority = 60, .name = "stop a carrier"});
  }
  if (const Entity generator = obelisk_body(level, Team::free))
    goals.push_back({.kind = BotGoalKind::guard, .entity = generator, .priority = 45, .name = "wait for skulls"});
}

}  // namespace

void declare_harvester(Registry& registry) {
  constexpr int number = 7;
  registry.add_settings(part<HarvesterSettings>);
  registry.add("obelisk.deliver", deliver_skulls);
  add_game_type(registry,
                {.number = number,
                 .name = "harvester",
                 .map_key = "harvester",
                 .teams = true,
                 .limit = "capturelimit",
                 .shown_as = number,
                 .start = start_harvester,
                 .kill = score_harvester_kill,
                 .spawn_point = spawn_at_own_base,
                 .team_items = {.spawn = spawn_harvester_item,
                                .touch = touch_skull,
                                .release = drop_skulls,
                                .base = flag_base,
                                .after_death = throw_skull},
                 .needs = {obelisk_classname(Team::free), obelisk_classname(Team::red), obelisk_classname(Team::blue)},
                 .bot_goals = harvester_goals});
}

}  // namespace gentity::arena
