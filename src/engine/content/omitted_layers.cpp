#include "engine/content/omitted_layers.hpp"

#include <fmt/core.h>

#include <map>

#include "engine/core/text.hpp"

namespace gentity {
namespace {

/// The id of the group or layer that holds an entity. The worldspawn stands for the default layer, whose id is empty.
std::string parent_of(const MapEntity& keys) {
  const std::string_view group = value_of(keys, "_tb_group");
  return std::string(group.empty() ? value_of(keys, "_tb_layer") : group);
}

}  // namespace

void leave_out_omitted_layers(MapSource& source, GameKind game, WarningList& warnings) {
  const DrawnEntity* const world = &source.entities.front();
  std::vector<DrawnEntity*> omitted;
  for (DrawnEntity& entity : source.entities) {
    if (leading_int(value_of(entity.keys, "_tb_layer_omit_from_export")) == 0) continue;
    omitted.push_back(&entity);
    const std::string_view name = &entity == world ? "Default Layer" : value_of(entity.keys, "_tb_name");
    warnings.add({"omitted-layer",
                  fmt::format("the layer {} is left out, since TrenchBroom omits it from export", in_quotes(name)),
                  source.file, entity.keys.line});
  }
  if (omitted.empty()) return;

  std::map<std::string, std::vector<DrawnEntity*>> members;
  for (DrawnEntity& entity : source.entities) {
    if (&entity == world || value_of(entity.keys, "_tb_type") == "_tb_layer") continue;
    members[parent_of(entity.keys)].push_back(&entity);
  }
  while (!omitted.empty()) {
    DrawnEntity& entity = *omitted.back();
    omitted.pop_back();
    if (&entity != world && !equal_ignoring_case(value_of(entity.keys, "classname"), "func_group")) {
      set_value(entity.keys, game == GameKind::et ? "notteam" : "notq3a", "1");
      continue;
    }
    entity.brushes.clear();
    entity.patches.clear();
    const std::string id(&entity == world ? "" : value_of(entity.keys, "_tb_id"));
    if (id.empty() && &entity != world) continue;
    // Each group's members are removed as they are visited, so a cycle of groups cannot loop for ever.
    if (const auto held = members.extract(id))
      omitted.insert(omitted.end(), held.mapped().begin(), held.mapped().end());
  }
}

}  // namespace gentity
