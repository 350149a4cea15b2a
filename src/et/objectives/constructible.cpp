// The class, its stages and its destruction. Building is in building.cpp.
#include "et/objectives/constructible.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "et/damage.hpp"
#include "et/entity_state.hpp"
#include "et/objectives/brush_models.hpp"
#include "et/objectives/notice.hpp"
#include "et/objectives/objective_trigger.hpp"
#include "et/script/events.hpp"
#include "et/spawnflags.hpp"
#include "et/team.hpp"
#include "game/classes/classes.hpp"

namespace gentity::et {
namespace {

constexpr std::size_t most_stages = 3;

struct Blueprint {
  static constexpr std::string_view part_name = "blueprint";

  std::string stages;
  std::string ruins;
  int class_number = 0;
  std::optional<float> charge_bars;
  std::optional<float> build_points;
  std::optional<float> destroy_points;
  std::optional<int> health;
  std::optional<int> weapon_class;
  std::optional<int> duration;

  void declare(Fields& fields) {
    fields.key("constages", stages, "The `func_brushmodel` names of its earlier stages, each ended by a semicolon.");
    fields.key("desstages", ruins, "Likewise, what is left on falling back to each of those stages.");
    fields.key("constructible_class", class_number,
               "2 takes a satchel to destroy and 3 dynamite; sets the keys below. Only a script can choose 1.");
    fields.key("constructible_chargebarreq", charge_bars, "Charge bars per stage; by default 1.");
    fields.key("constructible_constructxpbonus", build_points, "Skill points for finishing a stage.");
    fields.key("constructible_destructxpbonus", destroy_points, "Skill points for destroying one.");
    fields.key("constructible_health", health, "By default 100.");
    fields.key("constructible_weaponclass", weapon_class,
               "The lightest weapon that harms it: 0 any, 1 explosives, 2 satchels, 3 dynamite.");
    fields.key("constructible_duration", duration, "Twice the milliseconds that one engineer needs; by default 5000.");
  }
};

void take_figures(Level& level, Entity self) {
  const auto& plan = level.get<Blueprint>(self);
  if (plan.class_number >= satchel_class) set_constructible_class(level, self, plan.class_number);
  auto& figures = level.get<BuildFigures>(self);
  figures.charge_bars = plan.charge_bars.value_or(figures.charge_bars);
  figures.build_points = plan.build_points.value_or(figures.build_points);
  figures.destroy_points = plan.destroy_points.value_or(figures.destroy_points);
  if (plan.duration) figures.duration = Time(*plan.duration);
  set_constructible_health(level, self, plan.health.value_or(figures.health));
  if (plan.weapon_class) set_constructible_weapon_class(level, self, *plan.weapon_class);
}

std::vector<int> models_listed(Level& level, Entity self, std::string_view list) {
  std::vector<int> models;
  for (std::size_t end = list.find(';'); end != std::string_view::npos; end = list.find(';')) {
    const std::string_view name = list.substr(0, end);
    list.remove_prefix(end + 1);
    if (const int model = brush_model_named(level, name)) {
      models.push_back(model);
    } else {
      level.warn(self, "missing-stage", "no func_brushmodel is named " + in_quotes(name));
    }
  }
  if (!list.empty()) {
    level.warn(self, "missing-stage", fmt::format("the stage {} lacks its semicolon", in_quotes(list)));
  }
  if (models.size() >= most_stages) {
    level.warn(self, "too-many-stages", "can have three stages at most, its own brushes included");
    models.resize(most_stages - 1);
  }
  return models;
}

void set_up_stages(Level& level, Entity self) {
  const auto& plan = level.get<Blueprint>(self);
  auto& site = level.get<Constructible>(self);
  site.stage_models = models_listed(level, self, plan.stages);
  site.ruin_models = models_listed(level, self, plan.ruins);
  if (!site.ruin_models.empty() && site.ruin_models.size() != site.stage_models.size()) {
    level.warn(self, "missing-stage", "needs as many `desstages` as `constages`, so the former are ignored");
    site.ruin_models.clear();
  }
  site.stage_models.push_back(level.shared(self).brush_model);
}

void finish_spawning(Level& level, Entity self) {
  set_up_stages(level, self);
  if (!has_flag(level, self, Constructible::starts_built)) return level.unlink(self);
  auto& site = level.get<Constructible>(self);
  site.stages_built = site.stage_count();
  level.set(self, Trait::damageable, !has_flag(level, self, Constructible::invulnerable));
  level.link(self);
  if (level.has(self, Trait::damageable)) indicate_standing_construction(level, self);
}

void spawn_constructible(Level& level, Entity self) {
  if (!has_flag(level, self, Constructible::of_the_axis | Constructible::allied)) {
    level.warn(self, "missing-key", "needs spawnflag 4 (Axis) or 8 (Allies), and is left out");
    return level.free(self);
  }
  level.get<Allegiance>(self).team = has_flag(level, self, Constructible::of_the_axis) ? axis : allies;
  take_figures(level, self);
  level.net(self).type = EntityType::mover;
  level.set_origin(self, level.shared(self).origin);
  wear_brush_model(level, self, level.shared(self).brush_model);
  level.think(self, 2 * settling_frame);
}

/// Scripts use this to make a repaired vehicle repairable again.
void use_constructible(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  if (!level.shared(self).link.linked && !level.get<Constructible>(self).started()) return level.link(self);
  reset_construction(level, self);
}

void fall_back_a_stage(Level& level, Entity self, Constructible& site) {
  const int lost = site.stages_built--;
  site.progress = 0;
  raise_event(level, self, ScriptEvent::destroyed, site.stage_name(lost));
  // The handler may have reset or finished it.
  if (!level.alive(self) || site.stages_built != lost - 1) return;
  show_stage(level, self, site.ruin_models.at(site.stages_built - 1));
  for (const Entity victim : stuck_in(level, self)) crush(level, self, victim);
  update_indicators(level, site.trigger);
}

void collapse(Level& level, Entity self, const Hit& hit) {
  reward_destruction(level, self, hit.attacker, hit.means);
  demolish(level, self, hit.attacker);
}

}  // namespace

std::string Constructible::stage_name(int stage) const {
  return stage >= stage_count() ? "final" : fmt::format("stage{}", stage);
}

void Constructible::declare(Fields& fields) {
  fields.state("stage_models", stage_models, "The brush model of each stage; the last is its own.");
  fields.state("ruin_models", ruin_models, "What is left on falling back to each stage.");
  fields.state("trigger", trigger, "The trigger_objective_info that owns it.");
  fields.state("first_trigger", first_trigger, "The first one in the map that targets it.");
  fields.state("stages_built", stages_built, "How many stages stand.");
  fields.state("progress", progress, "Of the next stage.");
  fields.state("was_destroyed", was_destroyed, "It has been destroyed at least once.");
  fields.state("begun_at", begun_at, "When the next stage was begun, in ms.");
  fields.state("worked_at", worked_at, "When an engineer last worked on it, in ms.");
  fields.state("next_warning", next_warning);
  fields.state("companions", companions);
}

void Track::declare(Fields& fields) {
  fields.key("track", name, "What shares this with a constructible is built with it. An objective's name.");
  fields.key("partofstage", stage, "The stage of that constructible that it belongs to.");
}

void declare_constructibles(Registry& registry) {
  registry.add_common_keys(part<Track>);
  registry.add({.name = "func_constructible",
                .help = "What engineers build, from within a `trigger_objective_info` that targets it.",
                .shape = Shape::brush,
                .parts = {part<Blueprint>, part<Constructible>, part<BuildFigures>, part<Structure>, part<Allegiance>},
                .spawnflags = {{Constructible::starts_built, "start_built", "Complete from the start."},
                               {Constructible::invulnerable, "invulnerable", "Cannot be destroyed."},
                               {Constructible::of_the_axis, "axis_constructible", "The Axis build it."},
                               {Constructible::allied, "allied_constructible", "The Allies build it."}},
                .spawn = spawn_constructible,
                .think = finish_spawning,
                .use = use_constructible,
                .die = collapse});
}

bool is_vulnerable_construction(const Level& level, Entity entity) {
  const auto* site = level.find<Constructible>(entity);
  return site != nullptr && site->stages_built > 0 && !has_flag(level, entity, Constructible::invulnerable);
}

bool has_ruin_stages(const Level& level, Entity entity) {
  const auto* site = level.find<Constructible>(entity);
  return site != nullptr && !site->ruin_models.empty();
}

void reset_construction(Level& level, Entity self) {
  auto* site = level.find<Constructible>(self);
  if (site == nullptr) return;
  site->stages_built = 0;
  site->progress = 0;
  level.set(self, Trait::damageable, false);
  level.unlink(self);
  update_indicators(level, site->trigger);
}

void show_stage(Level& level, Entity self, int model) {
  wear_brush_model(level, self, model);
  level.link(self);
}

void demolish(Level& level, Entity self, Entity attacker) {
  auto* site = level.find<Constructible>(self);
  if (site == nullptr) return;
  site->was_destroyed = true;
  log_deed(level, "destroyed", self, attacker, site->stage_name(site->stages_built));
  if (site->started()) level.temp_entity(center(level.shared(self).box) + level.shared(self).origin, Event::debris);
  if (!site->ruin_models.empty()) {
    if (site->stages_built > 1) return fall_back_a_stage(level, self, *site);
    raise_event(level, self, ScriptEvent::death);
  }
  reset_construction(level, self);
}

}  // namespace gentity::et
