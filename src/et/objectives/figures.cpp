#include "et/objectives/figures.hpp"

#include "core/text.hpp"
#include "et/damage.hpp"
#include "et/player.hpp"
#include "game/classes/classes.hpp"
#include "game/level_state.hpp"

namespace gentity::et {
namespace {

constexpr std::array<BuildFigures, 3> class_figures{{
    {.charge_bars = 0.5F, .build_points = 5, .destroy_points = 5, .health = 350, .duration = 2500ms},
    {.charge_bars = 1, .build_points = 7.5F, .destroy_points = 7.5F, .health = 100, .duration = 5000ms},
    {.charge_bars = 1.5F, .build_points = 10, .destroy_points = 10, .health = 100, .duration = 7500ms},
}};

struct NamedModel {
  std::string name;  ///< In lower case.
  int model = 0;

  void declare(Fields& fields) {
    fields.state("name", name);
    fields.state("model", model);
  }
};

/// A part of the world, which outlasts the `func_brushmodel` entities.
struct BrushModels {
  static constexpr std::string_view part_name = "brush_models";

  std::vector<NamedModel> by_name;

  void declare(Fields& fields) { fields.state("by_name", by_name); }
};

/// It stays until the constructibles have set themselves up.
void spawn_brush_model(Level& level, Entity self) {
  level.think(self, 3 * settling_frame);
  const NamedModel entry{lowercase(level.targetname(self)), level.shared(self).brush_model};
  if (entry.name.empty()) return level.warn(self, "missing-key", "has no `targetname`, so nothing can use its brushes");
  std::vector<NamedModel>& models = level.add<BrushModels>(world_entity).by_name;
  models.insert(std::ranges::upper_bound(models, entry.name, {}, &NamedModel::name), entry);
}

Skill skill_of(Means means) {
  switch (means) {
    case Means::dynamite:
    case Means::landmine:
    case Means::rifle_grenade: return Skill::engineering;
    case Means::satchel: return Skill::covert;
    case Means::air_strike:
    case Means::artillery: return Skill::signals;
    case Means::panzerfaust:
    case Means::mortar:
    case Means::flamethrower:
    case Means::mobile_mg42:
    case Means::mounted_gun: return Skill::heavy_weapons;
    default: return Skill::light_weapons;
  }
}

}  // namespace

void BuildFigures::declare(Fields& fields) {
  fields.state("charge_bars", charge_bars);
  fields.state("build_points", build_points);
  fields.state("destroy_points", destroy_points);
  fields.state("full_health", health);
  fields.state("duration", duration);
}

void declare_figures(Registry& registry) {
  registry.add(part<BuildFigures>);
  registry.add(part<BrushModels>);
  registry.add({.name = "func_brushmodel",
                .help = "Holds brushes for a stage of a constructible, or for `setmodelfrombrushmodel`.",
                .shape = Shape::brush,
                .spawn = spawn_brush_model,
                .think = remove_self});
}

std::optional<BuildFigures> figures_of_class(int number) {
  if (number < 1 || number > std::ssize(class_figures)) return std::nullopt;
  return class_figures.at(number - 1);
}

bool set_constructible_class(Level& level, Entity entity, int number) {
  const std::optional<BuildFigures> figures = figures_of_class(number);
  if (!figures) return false;
  level.add<BuildFigures>(entity) = *figures;
  level.set_health(entity, figures->health);
  set_constructible_weapon_class(level, entity, number);
  return true;
}

void set_constructible_health(Level& level, Entity entity, int health) {
  level.add<BuildFigures>(entity).health = health;
  level.set_health(entity, health);
}

void set_constructible_weapon_class(Level& level, Entity entity, int weapon_class) {
  // Only explosives and constructibles have a weapon class; on anything else the game never reads it.
  if (auto* structure = level.find<Structure>(entity)) structure->weapon_class = weapon_class;
}

bool needs_demolition(const Level& level, Entity entity) {
  const auto* structure = level.find<Structure>(entity);
  return structure != nullptr && structure->weapon_class >= satchel_class;
}

void reward_destruction(Level& level, Entity structure, Entity attacker, Means means) {
  const auto* figures = level.find<BuildFigures>(structure);
  if (figures != nullptr && figures->destroy_points > 0) {
    add_skill_points(level, attacker, skill_of(means), figures->destroy_points);
  }
}

int brush_model_named(const Level& level, std::string_view name) {
  const auto* models = level.find<BrushModels>(world_entity);
  if (models == nullptr) return 0;
  const std::string wanted = lowercase(name);
  const auto found = std::ranges::lower_bound(models->by_name, wanted, {}, &NamedModel::name);
  return found != models->by_name.end() && found->name == wanted ? found->model : 0;
}

void wear_brush_model(Level& level, Entity entity, int model) {
  SharedState& shared = level.shared(entity);
  shared.brush_model = model;
  shared.box = level.state().space.world().model_bounds(model);
  level.net(entity).model_index = model;
}

bool take_brush_model(Level& level, Entity entity, std::string_view name) {
  const int model = brush_model_named(level, name);
  if (model != 0) wear_brush_model(level, entity, model);
  return model != 0;
}

}  // namespace gentity::et
