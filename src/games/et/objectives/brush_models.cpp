#include "games/et/objectives/brush_models.hpp"

#include "engine/collision/space.hpp"
#include "engine/core/text.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/level_access.hpp"

namespace gentity::et {
namespace {

struct NamedBrushModel {
  std::string name;  ///< In lower case.
  int model = 0;

  void declare(Fields& fields) {
    fields.state("name", name);
    fields.state("model", model);
  }
};

/// The brush models by name. This part of the world entity outlasts the `func_brushmodel` entities.
struct BrushModelTable {
  static constexpr std::string_view part_name = "brush_models";

  std::vector<NamedBrushModel> by_name;

  void declare(Fields& fields) { fields.state("by_name", by_name); }
};

/// The entity stays until the constructibles have set themselves up.
void spawn_brush_model(Level& level, Entity self) {
  level.think(self, 3 * stock_frame_time);
  const NamedBrushModel entry{lowercase(level.targetname(self)), level.shared(self).brush_model};
  if (entry.name.empty()) return level.warn(self, "missing-key", "has no `targetname`, so nothing can use its brushes");
  std::vector<NamedBrushModel>& models = level.add<BrushModelTable>(world_entity).by_name;
  models.insert(std::ranges::upper_bound(models, entry.name, {}, &NamedBrushModel::name), entry);
}

/// Compares only the first `length` bytes of each model's name.
int find_model(const Level& level, std::string_view name, std::size_t length) {
  const auto* models = level.find<BrushModelTable>(world_entity);
  if (models == nullptr) return 0;
  const std::string wanted = lowercase(name);
  const auto known_name = [&](const NamedBrushModel& each) { return std::string_view(each.name).substr(0, length); };
  const auto found = std::ranges::lower_bound(models->by_name, std::string_view(wanted), {}, known_name);
  return found != models->by_name.end() && known_name(*found) == wanted ? found->model : 0;
}

}  // namespace

void declare_brush_models(Registry& registry) {
  registry.add(part<BrushModelTable>);
  registry.add({.name = "func_brushmodel",
                .help = "Holds brushes for a stage of a constructible, or for `setmodelfrombrushmodel`, which knows "
                        "only the first 31 bytes of its name.",
                .shape = Shape::brush,
                .spawn = spawn_brush_model,
                .think = remove_self});
}

int stage_model_named(const Level& level, std::string_view name) {
  return find_model(level, name, std::string_view::npos);
}

int brush_model_named(const Level& level, std::string_view name) { return find_model(level, name, longest_model_name); }

void set_brush_model(Level& level, Entity entity, int model) {
  if (model == 0) return;
  SharedState& shared = level.shared(entity);
  shared.brush_model = model;
  shared.box = space_of(level).world().model_bounds(model);
  level.net(entity).model_index = model;
}

}  // namespace gentity::et
