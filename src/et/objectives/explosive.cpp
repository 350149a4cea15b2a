#include "et/objectives/explosive.hpp"

#include <utility>

#include "et/damage.hpp"
#include "et/entity_state.hpp"
#include "et/objectives/figures.hpp"
#include "et/objectives/notice.hpp"
#include "et/objectives/objective_trigger.hpp"
#include "et/script/events.hpp"
#include "et/spawnflags.hpp"
#include "game/classes/classes.hpp"

namespace gentity::et {
namespace {

/// How much further than its damage a map's explosion reaches.
constexpr int extra_reach = 40;

struct Explosion {
  static constexpr std::string_view part_name = "explosion";

  int damage = 0;

  void declare(Fields& fields) { fields.key("dmg", damage, "Damage at the center of its blast; 0 for no blast."); }
};

struct Breakable {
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
    fields.key("constructible_class", objective_class, "With 2 it takes a satchel or dynamite, with 3 dynamite.");
    fields.key("constructible_weaponclass", weapon_class,
               "The lightest weapon that harms it: 0 any, 1 explosives, 2 satchels, 3 dynamite.");
    fields.key("constructible_destructxpbonus", destroy_points, "Skill points for destroying it.");
    fields.state("trigger", trigger, "The trigger_objective_info that targets it.");
    fields.state("hidden", hidden, "It appears when it is used.");
    fields.state("broken", broken, "It has been destroyed.");
  }
};

void blow_up(Level& level, Entity self, Vec3 origin, int beyond_damage) {
  const auto damage = static_cast<float>(level.get<Explosion>(self).damage);
  level.temp_entity(origin, Event::debris);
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

/// It stays solid for a moment longer.
void break_apart(Level& level, Entity self, Entity activator) {
  if (std::exchange(level.get<Breakable>(self).broken, true)) return;
  log_deed(level, "destroyed", self, activator);
  level.set(self, Trait::damageable, false);
  level.think(self, remove_self, settling_frame);
  level.fire_targets(self, activator);
  if (level.alive(self)) blow_up(level, self, center(level.shared(self).link.bounds), extra_reach);
}

void spawn_breakable(Level& level, Entity self) {
  auto& breakable = level.get<Breakable>(self);
  const auto of_class =
      breakable.objective_class >= satchel_class ? figures_of_class(breakable.objective_class) : std::nullopt;
  level.get<Structure>(self).weapon_class = breakable.weapon_class.value_or(of_class ? breakable.objective_class : 0);
  if (const float points = breakable.destroy_points.value_or(of_class ? of_class->destroy_points : 0); points > 0) {
    level.add<BuildFigures>(self).destroy_points = points;
  }
  level.set_health(self, breakable.health);
  level.set(self, Trait::damageable, breakable.health != 0);
  level.net(self).type = EntityType::mover;
  if (!has_flag(level, self, Breakable::breaks_on_touch)) level.on_touch(self, nullptr);
  breakable.hidden = has_flag(level, self, Breakable::starts_hidden);
  if (!breakable.hidden) level.link(self);
}

void use_breakable(Level& level, Entity self, Entity /*other*/, Entity activator) {
  if (std::exchange(level.get<Breakable>(self).hidden, false)) return level.link(self);
  if (level.get<Breakable>(self).broken) return;
  raise_event(level, self, ScriptEvent::death);
  if (level.alive(self)) break_apart(level, self, activator);
}

void touch_breakable(Level& level, Entity self, Entity player) {
  if (is_in_play(level, self)) break_apart(level, self, player);
}

void give_way(Level& level, Entity self, const Hit& hit) {
  reward_destruction(level, self, hit.attacker, hit.means);
  break_apart(level, self, hit.attacker);
}

void drop_indicator(Level& level, Entity self) {
  update_indicators(level, std::exchange(level.get<Breakable>(self).trigger, {}));
}

void fire_then_explode(Level& level, Entity self, Entity /*other*/, Entity activator) {
  level.fire_targets(self, activator);
  if (level.alive(self)) blow_up(level, self, level.shared(self).origin, extra_reach);
}

void explode_then_fire(Level& level, Entity self, Entity /*other*/, Entity activator) {
  blow_up(level, self, level.shared(self).origin, 0);
  level.fire_targets(self, activator);
}

}  // namespace

void declare_explosives(Registry& registry) {
  registry.add("objective_gone", drop_indicator);
  registry.add({.name = "func_explosive",
                .help = "Solid until it is destroyed or used. Then it fires its targets, and explodes if it has `dmg`.",
                .shape = Shape::brush,
                .parts = {part<Breakable>, part<Explosion>, part<Structure>},
                .spawnflags = {{Breakable::starts_hidden, "start_invis", "Absent until its first use."},
                               {Breakable::breaks_on_touch, "touchable", "Breaks when a player touches it."},
                               {4, "useshader", "Clients draw its rubble with its own shader."},
                               {8, "lowgrav", "Its rubble falls slowly."}},
                .spawn = spawn_breakable,
                .touch = touch_breakable,
                .use = use_breakable,
                .die = give_way});
  registry.add({.name = "target_explosion",
                .help = "Fires its targets, then explodes with a radius of `dmg` + 40.",
                .parts = {part<Explosion>},
                .use = fire_then_explode});
  registry.add({.name = "target_effect",
                .help = "Explodes with a radius of `dmg`, then fires its targets.",
                .parts = {part<Explosion>},
                .use = explode_then_fire});
}

bool is_breakable(const Level& level, Entity entity) { return level.find<Breakable>(entity) != nullptr; }

void make_objective(Level& level, Entity breakable, Entity trigger) {
  level.get<Breakable>(breakable).trigger = trigger;
  level.on_free(breakable, drop_indicator);
}

Entity objective_trigger_of(const Level& level, Entity entity) {
  const auto* breakable = level.find<Breakable>(entity);
  return breakable != nullptr ? breakable->trigger : Entity{};
}

}  // namespace gentity::et
