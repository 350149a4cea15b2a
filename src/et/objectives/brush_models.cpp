#include "et/objectives/brush_models.hpp"

#include "core/text.hpp"
#include "game/classes/classes.hpp"
#include "game/level_state.hpp"

namespace gentity::et {
namespace {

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

}  // namespace

void declare_brush_models(Registry& registry) {
  registry.add(part<BrushModels>);
  registry.add({.name = "func_brushmodel",
                .help = "Holds brushes for a stage of a constructible, or for `setmodelfrombrushmodel`.",
                .shape = Shape::brush,
                .spawn = spawn_brush_model,
                .think = remove_self});
}

int brush_model_named(const Level& level, std::string_view name) {
  const auto* models = level.find<BrushModels>(world_entity);
  if (models == nullptr) return 0;
  const std::string wanted = lowercase(name);
  const auto found = std::ranges::lower_bound(models->by_name, wanted, {}, &NamedModel::name);
  return found != models->by_name.end() && found->name == wanted ? found->model : 0;
}

void wear_brush_model(Level& level, Entity entity, int model) {
  if (model == 0) return;
  SharedState& shared = level.shared(entity);
  shared.brush_model = model;
  shared.box = level.state().space.world().model_bounds(model);
  level.net(entity).model_index = model;
}

}  // namespace gentity::et
