#include "games/et/objectives/explosive.hpp"

#include <utility>

#include "engine/core/text.hpp"
#include "engine/level/classes/classes.hpp"
#include "games/et/classes/editions.hpp"
#include "games/et/damage.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/key_choices.hpp"
#include "games/et/log.hpp"
#include "games/et/objectives/constructible_stats.hpp"
#include "games/et/objectives/notice.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/objectives/rubble.hpp"
#include "games/et/queries.hpp"
#include "games/et/script/class_events.hpp"
#include "games/et/script/events.hpp"
#include "games/et/spawnflags.hpp"
#include "gentity/et/deeds.hpp"

namespace gentity::et {
namespace {

/// A map explosion's radius is its damage plus this many units.
constexpr int extra_reach = 40;

struct ExplosionDamage {
  static constexpr std::string_view part_name = "explosion";

  int damage = 0;

  void declare(Fields& fields) { fields.key("dmg", damage, "Damage at the center of its blast; 0 for no blast."); }
};

struct FuncExplosive {
  static constexpr std::string_view part_name = "breakable";
  static constexpr std::uint32_t starts_hidden = 1;
  static constexpr std::uint32_t breaks_on_touch = 2;

  int health = 100;
  int objective_class = 0;
  std::optional<int> weapon_class;
  std::optional<float> destroy_points;
  Entity trigger;
  bool hidden = false;
  bool broken = false;

  void declare(Fields& fields) {
    fields.key("health", health, "With 0, damage does not break it.");
    fields.key("constructible_class", objective_class, "With 2 it takes a satchel or dynamite, with 3 dynamite.",
               objective_classes);
    fields.key("constructible_weaponclass", weapon_class,
               "The lightest weapon that harms it: 0 any, 1 explosives, 2 satchels, 3 dynamite.", weapon_classes);
    fields.key("constructible_destructxpbonus", destroy_points, "Skill points for destroying it.");
    fields.state("trigger", trigger, "The trigger_objective_info that targets it.");
    fields.state("hidden", hidden, "It appears when it is used.");
    fields.state("broken", broken, "It has been destroyed.");
    fields.digest(hidden, broken);
  }
};

void blow_up(Level& level, Entity self, Vec3 origin, int beyond_damage) {
  const auto damage = static_cast<float>(level.get<ExplosionDamage>(self).damage);
  if (damage == 0) return;
  level.log("explode", self);
  level.damage({.center = origin,
                .damage = damage,
                .radius = damage + static_cast<float>(beyond_damage),
                .attacker = self,
                .inflictor = self,
                .means = Means::map_explosion,
                .spared = self});
}

/// Destroys a `func_explosive`. It stays solid until it is freed, 100 ms later.
void break_apart(Level& level, Entity self, Entity activator) {
  if (std::exchange(level.get<FuncExplosive>(self).broken, true)) return;
  log_done_by(level, "destroyed", self, activator);
  level.set(self, Trait::damageable, false);
  level.think(self, remove_self, stock_frame_time);
  const bool is_objective = static_cast<bool>(level.get<FuncExplosive>(self).trigger);
  if (is_objective) {
    log_deed(level, "Objective_Destroyed", activator, objective_name(level, level.get<FuncExplosive>(self).trigger));
  }
  show_breaking(level, self);
  level.fire_targets(self, activator);
  if (level.alive(self)) blow_up(level, self, center(level.shared(self).link.bounds), extra_reach);
  if (is_objective) raise_deed(level, DeedKind::destroy, activator, self);
}

void spawn_breakable(Level& level, Entity self) {
  auto& breakable = level.get<FuncExplosive>(self);
  const auto of_class =
      breakable.objective_class >= satchel_class ? stats_of_class(breakable.objective_class) : std::nullopt;
  level.get<Structure>(self).weapon_class = breakable.weapon_class.value_or(of_class ? breakable.objective_class : 0);
  if (const float points = breakable.destroy_points.value_or(of_class ? of_class->destroy_points : 0); points > 0) {
    level.add<ConstructibleStats>(self).destroy_points = points;
  }
  level.set_health(self, breakable.health);
  level.set(self, Trait::damageable, breakable.health != 0);
  show_breakable(level, self);
  if (!has_flag(level, self, FuncExplosive::breaks_on_touch)) level.on_touch(self, nullptr);
  breakable.hidden = has_flag(level, self, FuncExplosive::starts_hidden);
  if (!breakable.hidden) level.link(self);
}

void use_breakable(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (std::exchange(level.get<FuncExplosive>(self).hidden, false)) return level.link(self);
  if (level.get<FuncExplosive>(self).broken) return;
  const Entity trigger = level.get<FuncExplosive>(self).trigger;
  // If the entity and its trigger have the same script name they share a block, whose handler must not run twice.
  const bool tells_trigger = objective_trigger_hears_of_loss(level) &&
                             !equal_ignoring_case(script_name(level, self), script_name(level, trigger));
  raise_event(level, self, ScriptEvent::death);
  if (tells_trigger) raise_event(level, trigger, ScriptEvent::death);
  if (level.alive(self)) break_apart(level, self, activator);
}

void touch_breakable(Level& level, Entity self, Entity player) {
  if (level.player_state(player) == nullptr) return;
  if (is_in_play(level, self)) break_apart(level, self, player);
}

void breakable_die(Level& level, Entity self, const Hit& hit) {
  reward_destruction(level, self, hit.attacker, hit.means);
  break_apart(level, self, hit.attacker);
}

void drop_indicator(Level& level, Entity self) {
  update_indicators(level, std::exchange(level.get<FuncExplosive>(self).trigger, {}));
}

void fire_then_explode(Level& level, Entity self, Entity /*other*/, Entity activator) {
  show_rubble(level, self);
  level.fire_targets(self, activator);
  if (level.alive(self)) blow_up(level, self, level.shared(self).origin, extra_reach);
}

void explode_then_fire(Level& level, Entity self, Entity /*other*/, Entity activator) {
  show_target_effect(level, self);
  blow_up(level, self, level.shared(self).origin, 0);
  level.fire_targets(self, activator);
}

}  // namespace

void declare_explosives(Registry& registry) {
  registry.add("objective_gone", drop_indicator);
  registry.add(
      {.name = "func_explosive",
       .help = "Solid until it is destroyed or used. Then it fires its targets, and explodes if it has `dmg`.",
       .shape = Shape::brush,
       .parts = {part<FuncExplosive>, part<ExplosionDamage>, part<Structure>, part<RubbleKeys>, part<BreakableHint>},
       .spawnflags = {{FuncExplosive::starts_hidden, "start_invis", "Absent until its first use."},
                      {FuncExplosive::breaks_on_touch, "touchable", "Breaks when a player touches it."},
                      {rubble_flag::own_shader, "useshader", "Clients draw its rubble with its own shader."},
                      {rubble_flag::breakable_floats, "lowgrav", "Its rubble falls slowly."},
                      {16, "no_aas_blocking", "Only for the routes of bots."},
                      {32, "tank", "Has no effect on the server."}},
       .spawn = spawn_breakable,
       .touch = touch_breakable,
       .use = use_breakable,
       .die = breakable_die});
  registry.add({.name = "target_explosion",
                .help = "Fires its targets, then explodes with a radius of `dmg` + 40.",
                .parts = {part<ExplosionDamage>, part<RubbleKeys>, part<RubbleScale>},
                .spawnflags = {{rubble_flag::explosion_floats, "lowgrav", "Its rubble falls slowly."}},
                .use = fire_then_explode});
  registry.add(
      {.name = "target_effect",
       .help = "Explodes with a radius of `dmg`, then fires its targets. Its spawnflags choose what clients show.",
       .parts = {part<ExplosionDamage>, part<RubbleKeys>, part<EffectTexture>},
       .use = explode_then_fire});
}

bool is_breakable(const Level& level, Entity entity) { return level.find<FuncExplosive>(entity) != nullptr; }

void make_objective(Level& level, Entity breakable, Entity trigger) {
  level.get<FuncExplosive>(breakable).trigger = trigger;
  level.on_free(breakable, drop_indicator);
}

Entity objective_trigger_of(const Level& level, Entity entity) {
  const auto* breakable = level.find<FuncExplosive>(entity);
  return breakable != nullptr ? breakable->trigger : Entity{};
}

std::vector<ClassEvent> explosive_events() {
  return {
      {.classes = {"func_explosive"},
       .event = ScriptEvent::death,
       .help = "It is used, which is how dynamite destroys an objective. Damage breaks it with no event.",
       .cause = ClassEvent::Cause::use},
      {{"func_explosive"}, ScriptEvent::defused, "The enemy's dynamite at its objective trigger is defused."},
  };
}

}  // namespace gentity::et
