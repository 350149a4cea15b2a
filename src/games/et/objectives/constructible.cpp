// func_constructible: its keys, its stages and its destruction. Building is in building.cpp.
#include "games/et/objectives/constructible.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/diagnostics.hpp"
#include "games/et/damage.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/key_choices.hpp"
#include "games/et/objectives/brush_models.hpp"
#include "games/et/objectives/notice.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/script/class_events.hpp"
#include "games/et/script/events.hpp"
#include "games/et/spawnflags.hpp"
#include "gentity/et/deeds.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr std::size_t most_stages = 3;

struct ConstructibleKeys {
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
               "2 takes a satchel to destroy and 3 dynamite; sets the keys below. Only a script can choose 1.",
               objective_classes);
    fields.key("constructible_chargebarreq", charge_bars, "Charge bars per stage; by default 1.");
    fields.key("constructible_constructxpbonus", build_points, "Skill points for finishing a stage.");
    fields.key("constructible_destructxpbonus", destroy_points, "Skill points for destroying one.");
    fields.key("constructible_health", health, "By default 100.");
    fields.key("constructible_weaponclass", weapon_class,
               "The lightest weapon that harms it: 0 any, 1 explosives, 2 satchels, 3 dynamite.", weapon_classes);
    fields.key("constructible_duration", duration, "Twice the milliseconds that one engineer needs; by default 5000.");
  }
};

void apply_stat_keys(Level& level, Entity self) {
  const auto& keys = level.get<ConstructibleKeys>(self);
  if (keys.class_number >= satchel_class) set_constructible_class(level, self, keys.class_number);
  auto& stats = level.get<ConstructibleStats>(self);
  stats.charge_bars = keys.charge_bars.value_or(stats.charge_bars);
  stats.build_points = keys.build_points.value_or(stats.build_points);
  stats.destroy_points = keys.destroy_points.value_or(stats.destroy_points);
  if (keys.duration) stats.duration = Time(*keys.duration);
  set_constructible_health(level, self, keys.health.value_or(stats.health));
  if (keys.weapon_class) set_constructible_weapon_class(level, self, *keys.weapon_class);
}

std::vector<int> models_listed(Level& level, Entity self, std::string_view list) {
  std::vector<int> models;
  for (std::size_t end = list.find(';'); end != std::string_view::npos; end = list.find(';')) {
    const std::string_view name = list.substr(0, end);
    list.remove_prefix(end + 1);
    if (const int model = stage_model_named(level, name)) {
      models.push_back(model);
    } else {
      warn_fatal(level, self, "missing-stage", "no func_brushmodel is named " + in_quotes(name));
    }
  }
  if (!list.empty()) {
    level.warn(self, "missing-stage", fmt::format("the stage {} lacks its semicolon", in_quotes(list)));
  }
  if (models.size() >= most_stages) {
    warn_fatal(level, self, "too-many-stages", "can have three stages at most, its own brushes included");
    models.resize(most_stages - 1);
  }
  return models;
}

void set_up_stages(Level& level, Entity self) {
  const auto& keys = level.get<ConstructibleKeys>(self);
  auto& site = level.get<Constructible>(self);
  site.stage_models = models_listed(level, self, keys.stages);
  site.ruin_models = models_listed(level, self, keys.ruins);
  if (!site.ruin_models.empty() && site.ruin_models.size() != site.stage_models.size()) {
    warn_fatal(level, self, "missing-stage", "needs as many `desstages` as `constages`, so the former are ignored");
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
    warn_fatal(level, self, "missing-key", "needs spawnflag 4 (Axis) or 8 (Allies), and is left out");
    return level.free(self);
  }
  level.get<TeamOwner>(self).team = has_flag(level, self, Constructible::of_the_axis) ? axis : allies;
  apply_stat_keys(level, self);
  level.net(self).type = EntityType::constructible;
  level.set_origin(self, level.shared(self).origin);
  set_brush_model(level, self, level.shared(self).brush_model);
  level.think(self, 2 * stock_frame_time);
}

/// A use resets the constructible. Scripts do this to make a repaired vehicle repairable again.
void use_constructible(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  if (!level.shared(self).link.linked && !level.get<Constructible>(self).started()) return level.link(self);
  reset_construction(level, self);
}

void fall_back_a_stage(Level& level, Entity self, Constructible& site) {
  const int lost = site.stages_built--;
  site.progress = 0;
  raise_event(level, self, ScriptEvent::destroyed, site.stage_name(lost));
  // The handler may have reset or finished the constructible.
  if (!level.alive(self) || site.stages_built != lost - 1) return;
  show_stage(level, self, site.ruin_models.at(site.stages_built - 1));
  for (const Entity victim : stuck_in(level, self)) crush(level, self, victim);
  update_indicators(level, site.trigger);
}

void constructible_die(Level& level, Entity self, const Hit& hit) {
  reward_destruction(level, self, hit.attacker, hit.means);
  demolish(level, self, hit.attacker);
}

/// `constages` names every stage but the last.
int count_stages(const MapKeys& keys, std::string_view key) {
  return 1 + static_cast<int>(std::ranges::count(keys.text(key), ';'));
}

/// The last stage is always called "final".
bool has_stage(const MapKeys& keys, std::string_view stage) {
  constexpr std::string_view prefix = "stage";
  return !stage.starts_with(prefix) || leading_int(stage.substr(prefix.size())) < count_stages(keys, "constages");
}

bool can_lose_stage(const MapKeys& keys, std::string_view stage) {
  return count_stages(keys, "desstages") > 1 && has_stage(keys, stage);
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
  fields.digest(stages_built, progress > 0);
}

void TrackKeys::declare(Fields& fields) {
  fields.key("track", name, "What shares this with a constructible is built with it. An objective's name.");
  fields.key("partofstage", stage, "The stage of that constructible that it belongs to.");
}

void declare_constructibles(Registry& registry) {
  registry.add_common_keys(part<TrackKeys>);
  registry.add({.name = "func_constructible",
                .help = "What engineers build, from within a `trigger_objective_info` that targets it.",
                .shape = Shape::brush,
                .parts = {part<ConstructibleKeys>, part<Constructible>, part<ConstructibleStats>, part<Structure>,
                          part<TeamOwner>},
                .spawnflags = {{Constructible::starts_built, "start_built", "Complete from the start."},
                               {Constructible::invulnerable, "invulnerable", "Cannot be destroyed."},
                               {Constructible::of_the_axis, "axis_constructible", "The Axis build it."},
                               {Constructible::allied, "allied_constructible", "The Allies build it."},
                               {16, "blocks_paths_when_built", "Only for the routes of bots."},
                               {32, "no_aas_blocking", "Only for the routes of bots."},
                               {64, "aas_scripted", "Only for the routes of bots."}},
                .spawn = spawn_constructible,
                .think = finish_spawning,
                .use = use_constructible,
                .die = constructible_die});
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
  set_brush_model(level, self, model);
  level.link(self);
}

void demolish(Level& level, Entity self, Entity attacker) {
  auto* site = level.find<Constructible>(self);
  if (site == nullptr) return;
  site->was_destroyed = true;
  log_done_by(level, "destroyed", self, attacker, site->stage_name(site->stages_built));
  const bool stood = site->stages_built > 0;
  if (!site->ruin_models.empty() && site->stages_built > 1) {
    fall_back_a_stage(level, self, *site);
  } else {
    if (!site->ruin_models.empty()) raise_event(level, self, ScriptEvent::death);
    reset_construction(level, self);
  }
  if (stood) raise_deed(level, DeedKind::destroy, attacker, self);
}

std::vector<ClassEvent> constructible_events() {
  const std::vector<std::string_view> site{"func_constructible"};
  const auto of_stage = [&](ScriptEvent event, std::string_view help) {
    return ClassEvent{.classes = site,
                      .event = event,
                      .help = help,
                      .parameters = {"stage1", "stage2", "stage3", "final"},
                      .is_possible = has_stage};
  };
  return {
      of_stage(ScriptEvent::buildstart,
               "The first stroke of the pliers on a stage. The last or only stage is `final`."),
      of_stage(ScriptEvent::built, "A stage is finished."),
      of_stage(ScriptEvent::decayed, "A started stage was left alone for 30 s."),
      {site, ScriptEvent::failed, "Straight after `decayed`."},
      {.classes = site,
       .event = ScriptEvent::destroyed,
       .help = "One with `desstages` loses a stage that is not its first.",
       .parameters = {"stage2", "stage3", "final"},
       .is_possible = can_lose_stage},
      {site, ScriptEvent::death, "It is destroyed altogether."},
      {site, ScriptEvent::dynamited, "The enemy arms dynamite at it."},
      {site, ScriptEvent::defused, "That dynamite is defused."},
  };
}

}  // namespace gentity::et
