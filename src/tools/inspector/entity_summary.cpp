#include "tools/inspector/entity_summary.hpp"

#include <fmt/core.h>

#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "tools/inspector/demo_level.hpp"

namespace gentity::inspector {
namespace {

/// Chooses a style by class name, for an entity that has no solid box or model.
DrawStyle draw_style_of_class(std::string_view classname) {
  if (classname.ends_with("spawn") || classname.starts_with("info_player_") ||
      (classname.starts_with("team_CTF_") && classname.ends_with("player"))) {
    return DrawStyle::spawn;
  }
  return classname.starts_with("path_") || classname.starts_with("info_train_") ? DrawStyle::path : DrawStyle::marker;
}

}  // namespace

DrawStyle draw_style_of(const Level& level, Entity entity) {
  const Record& record = record_of(level, entity);
  const SharedState& shared = record.shared;
  const EntityType type = record.net != nullptr ? record.net->type : EntityType::invisible;
  if (entity.slot < max_clients || (type == EntityType::player && level.find<SentEntity>(entity) != nullptr)) {
    return DrawStyle::player;
  }
  if (record.motion == MotionKind::missile || type == EntityType::missile) return DrawStyle::missile;
  if (type == EntityType::item) return DrawStyle::item;
  if (type == EntityType::temporary || level.has(entity, Trait::free_after_event)) return DrawStyle::effect;

  const std::string_view classname = level.classname(entity);
  const bool has_body = shared.brush_model != 0 || shared.box != Bounds{};
  if (has_body && (shared.contents == contents::trigger || classname.starts_with("trigger_")))
    return DrawStyle::trigger;
  if (shared.brush_model != 0) return DrawStyle::brush;
  return has_body && shared.contents != 0 ? DrawStyle::prop : draw_style_of_class(classname);
}

std::string title_of(const Level& level, Entity entity) {
  const std::string_view name = name_of(level, entity);
  return fmt::format("{} {}", name.empty() ? level.classname(entity) : name, entity.slot);
}

const MapEntity* source_of(const Level& level, Entity entity) {
  const int position = record_of(level, entity).map_index;
  return position < 0 ? nullptr : &level.map().data().entities().at(position);
}

Vec3 visual_center(const Level& level, Entity entity) {
  const SharedState& shared = level.shared(entity);
  const Vec3 offset = center(shared.box);
  if (shared.brush_model == 0) return shared.origin + offset;
  const Axes axes = axes_of(shared.angles);
  return shared.origin + axes.forward * offset.x - axes.right * offset.y + axes.up * offset.z;
}

void write_summary(JsonWriter& json, const Level& level, Entity entity) {
  json.member("entity", entity.slot).member("generation", entity.generation);
  if (!level.alive(entity)) return;
  json.member("classname", level.classname(entity)).member("name", name_of(level, entity));
  json.member("look", draw_style_names.at(static_cast<std::size_t>(draw_style_of(level, entity))));
  json.member("origin", visual_center(level, entity));
}

std::string_view team_name(GameKind game, Team team) {
  constexpr auto arena_names = std::to_array<std::string_view>({"free", "red", "blue", "spectator"});
  constexpr auto et_names = std::to_array<std::string_view>({"free", "axis", "allies", "spectator"});
  return (game == GameKind::et ? et_names : arena_names).at(static_cast<std::size_t>(team));
}

void write_player(JsonWriter& json, GameKind game, int client, std::string_view name, Team team) {
  json.begin_object().member("client", client).member("name", name).member("team", team_name(game, team)).end_object();
}

void for_each_entity(const Level& level, const std::function<void(Entity)>& visit) {
  for (std::uint32_t slot = 0; slot < slot_capacity(level); ++slot) {
    if (const Entity entity = entity_at(level, slot)) visit(entity);
  }
}

}  // namespace gentity::inspector
