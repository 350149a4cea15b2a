// Overload: a team scores by destroying the enemy's obelisk, which heals itself.
#include <fmt/core.h>

#include <utility>

#include "games/arena/game_types/bases.hpp"
#include "games/arena/game_types/flags.hpp"
#include "games/arena/game_types/game_types.hpp"
#include "games/arena/game_types/kill_bonuses.hpp"
#include "games/arena/game_types/obelisks.hpp"
#include "gentity/arena.hpp"
#include "gentity/bot_goals.hpp"
#include "gentity/player.hpp"

namespace gentity::arena {
namespace {

constexpr Time alarm_silence = 20s;
constexpr int whole_percent = 100;

struct OverloadSettings {
  static constexpr std::string_view part_name = "overload_settings";

  int health = 2500;
  int regen_amount = 15;
  int regen_period = 1;
  int respawn_delay = 10;

  void declare(Fields& fields) {
    fields.setting("g_obeliskHealth", health, "An obelisk's full health, in overload.", {.low = 1});
    fields.setting("g_obeliskRegenAmount", regen_amount, "The health that it regains in each period.", {.low = 0});
    fields.setting("g_obeliskRegenPeriod", regen_period, "That period, in seconds.", {.low = 0});
    fields.setting("g_obeliskRespawnDelay", respawn_delay, "Seconds until a destroyed obelisk stands again.",
                   {.flags = SettingRules::server_info, .low = 0});
  }
};

struct ObeliskNews {
  int percent = whole_percent;  ///< The health that clients were last told.
  Time alarm_at{};

  void declare(Fields& fields) {
    fields.state("percent", percent);
    fields.state("alarm_at", alarm_at);
  }
};

/// A part of the world entity.
struct Overload {
  static constexpr std::string_view part_name = "overload";

  ObeliskNews red;
  ObeliskNews blue;

  ObeliskNews& of(Team team) { return team == Team::red ? red : blue; }
  void declare(Fields& fields) {
    fields.state("red", red);
    fields.state("blue", blue);
  }
};

/// The numbers of the log's `OBELISK` lines.
enum class ObeliskAction : std::uint8_t { hit = 1, destroyed = 3 };

/// Only a server holds settings to their ranges.
OverloadSettings overload_settings(const Level& level) {
  const auto& given = level.get<OverloadSettings>(world_entity);
  const auto at_least = [](int low, int value) { return std::clamp(value, low, SettingRules{}.high); };
  return {at_least(1, given.health), at_least(0, given.regen_amount), at_least(0, given.regen_period),
          at_least(0, given.respawn_delay)};
}

Overload& overload_of(Level& level) { return level.add<Overload>(world_entity); }

/// A body's health, on a scale from 0 to `whole`.
int health_share(const Level& level, Entity body, int whole) {
  const int full = overload_settings(level).health;
  return static_cast<int>(std::int64_t{std::clamp(level.health(body), 0, full)} * whole / full);
}

void show_state(Level& level, Entity body, ObeliskState state) {
  const Entity base = level.get<Obelisk>(body).base;
  const int glow = state == ObeliskState::destroyed ? full_obelisk_glow : health_share(level, body, full_obelisk_glow);
  if (level.alive(base)) show_obelisk(level, base, body, state, glow);
}

void send_health(Level& level, Entity player) {
  show_obelisk_health(level, overload_of(level).red.percent, overload_of(level).blue.percent, player);
}

/// A new round has new obelisks.
void start_overload(Level& level) {
  overload_of(level) = {};
  for (const Entity player : players(level)) send_health(level, player);
}

void publish_health(Level& level, Entity body) {
  const int percent = health_share(level, body, whole_percent);
  if (std::exchange(overload_of(level).of(level.get<Obelisk>(body).team).percent, percent) != percent)
    send_health(level, {});
}

void log_obelisk(Level& level, Entity player, ObeliskAction deed, int points, std::string_view words) {
  log_deed(level,
           fmt::format("OBELISK: {} {} {} {}", player.slot, static_cast<int>(player_team(level, player)),
                       static_cast<int>(deed), points),
           player, words);
}

void regenerate_obelisk(Level& level, Entity self) {
  const OverloadSettings settings = overload_settings(level);
  level.think(self, std::chrono::seconds(settings.regen_period));
  publish_health(level, self);
  if (level.health(self) >= settings.health) return;
  level.add_event(self, Event::powerup_regeneration);
  level.set_health(self, std::min(level.health(self) + settings.regen_amount, settings.health));
  show_state(level, self, ObeliskState::whole);
}

void rebuild_obelisk(Level& level, Entity self) {
  const OverloadSettings settings = overload_settings(level);
  level.set_health(self, settings.health);
  level.set(self, Trait::damageable);
  level.think(self, regenerate_obelisk, std::chrono::seconds(settings.regen_period));
  show_state(level, self, ObeliskState::whole);
}

void obelisk_pain(Level& level, Entity self, const Hit& hit) {
  show_state(level, self, ObeliskState::hurt);
  if (!is_on_side(level, hit.attacker)) return;
  const int points = std::max(hit.amount / 10, 1);
  award_points(level, hit.attacker, points, level.shared(self).origin);
  log_obelisk(level, hit.attacker, ObeliskAction::hit, points,
              fmt::format("dealt {} damage to the enemy obelisk.", points));
}

void obelisk_die(Level& level, Entity self, const Hit& hit) {
  const Team losers = level.get<Obelisk>(self).team;
  const Vec3 place = level.shared(self).origin;
  level.set(self, Trait::damageable, false);
  level.think(self, rebuild_obelisk, std::chrono::seconds(overload_settings(level).respawn_delay));
  show_state(level, self, ObeliskState::destroyed);
  overload_of(level).red.alarm_at = overload_of(level).blue.alarm_at = {};
  level.log("announce", self, fmt::format("The {} obelisk is destroyed!", team_in_capitals(losers)));

  score_for_team(level, other_team(losers), 1, place);
  if (is_on_side(level, hit.attacker)) {
    award_points(level, hit.attacker, 5, place);
    give_award(level, hit.attacker, Award::capture);
    log_obelisk(level, hit.attacker, ObeliskAction::destroyed, 0, "destroyed the enemy obelisk.");
  }
  if (level.alive(self)) publish_health(level, self);
}

void spawn_overload_item(Level& level, Entity item) {
  const std::optional<Team> team = obelisk_team(level, item);
  if (team.value_or(Team::free) == Team::free) return spawn_flag_or_stand(level, item);
  const Entity body = raise_obelisk(level, item, *team, contents::solid);
  if (!body) return;
  level.on_pain(body, obelisk_pain);
  level.on_die(body, obelisk_die);
  rebuild_obelisk(level, body);
}

/// A team cannot hurt its own obelisk, and is warned when the enemy does.
bool protect_obelisk(Level& level, Entity target, Entity attacker) {
  const auto* obelisk = level.find<Obelisk>(target);
  if (obelisk == nullptr || !is_player(level, attacker)) return false;
  if (player_team(level, attacker) == obelisk->team) return true;
  if (Time& alarm_at = overload_of(level).of(obelisk->team).alarm_at; level.now() - alarm_at > alarm_silence) {
    alarm_at = level.now();
    play_team_sound(level, level.shared(target).origin,
                    obelisk->team == Team::red ? TeamSound::red_obelisk_attacked : TeamSound::blue_obelisk_attacked);
  }
  return false;
}

void score_overload_kill(Level& level, Entity victim, const Hit& hit) {
  if (is_enemy_player(level, hit.attacker, victim))
    reward_base_defence(level, victim, hit.attacker, obelisk_base(level, player_team(level, hit.attacker)));
}

void overload_goals(const Level& level, Entity bot, std::vector<BotGoal>& goals) {
  const Team team = player_team(level, bot);
  if (const Entity theirs = obelisk_body(level, other_team(team)); level.has(theirs, Trait::damageable)) {
    const BotGoal attack{.kind = BotGoalKind::attack, .entity = theirs, .priority = 60, .name = "destroy the obelisk"};
    goals.push_back(attack);
  }
  if (const Entity own = obelisk_body(level, team); level.has(own, Trait::damageable)) {
    const bool is_hurt = level.health(own) < overload_settings(level).health;
    const BotGoal defence{.kind = BotGoalKind::guard,
                          .entity = own,
                          .radius = 500,
                          .priority = is_hurt ? 70 : 62,
                          .role = BotRole::defender,
                          .name = "defend the obelisk"};
    goals.push_back(defence);
  }
}

}  // namespace

void declare_overload(Registry& registry) {
  constexpr int number = 6;
  declare_obelisks(registry);
  registry.add_settings(part<OverloadSettings>);
  registry.add(part<Overload>);
  registry.add("obelisk.regenerate", regenerate_obelisk);
  registry.add("obelisk.rebuild", rebuild_obelisk);
  registry.add("obelisk.pain", obelisk_pain);
  registry.add("obelisk.die", obelisk_die);
  add_game_type(registry, {.number = number,
                           .name = "overload",
                           .map_key = "obelisk",
                           .teams = true,
                           .limit = "capturelimit",
                           .shown_as = number,
                           .start = start_overload,
                           .kill = score_overload_kill,
                           .spawn_point = spawn_at_own_base,
                           .team_items = {.spawn = spawn_overload_item, .base = flag_base, .protects = protect_obelisk},
                           .needs = {obelisk_classname(Team::red), obelisk_classname(Team::blue)},
                           .enter = send_health,
                           .bot_goals = overload_goals});
}

}  // namespace gentity::arena
