#include "inspector/entity_summary.hpp"

#include "et/script/events.hpp"
#include "game/client.hpp"

namespace gentity::inspector {
namespace {

/// For what has no body to go by.
Look look_of_class(std::string_view classname) {
  if (classname.ends_with("spawn") || classname.starts_with("info_player_") ||
      (classname.starts_with("team_CTF_") && classname.ends_with("player"))) {
    return Look::spawn;
  }
  return classname.starts_with("path_") || classname.starts_with("info_train_") ? Look::path : Look::marker;
}

}  // namespace

Look look_of(const Level& level, Entity entity) {
  const Record& record = record_of(level, entity);
  const SharedState& shared = record.shared;
  const EntityType type = record.net != nullptr ? record.net->type : EntityType::invisible;
  if (entity.slot < max_clients) return Look::player;
  if (record.motion == Motion::missile || type == EntityType::missile) return Look::missile;
  if (type == EntityType::item) return Look::item;
  if (type == EntityType::temporary || level.has(entity, Trait::free_after_event)) return Look::effect;

  const std::string_view classname = level.classname(entity);
  const bool has_body = shared.brush_model != 0 || shared.box != Bounds{};
  if (has_body && (shared.contents == contents::trigger || classname.starts_with("trigger_"))) return Look::trigger;
  if (shared.brush_model != 0) return Look::brush;
  return has_body && shared.contents != 0 ? Look::prop : look_of_class(classname);
}

std::string_view name_of(const Level& level, Entity entity) {
  if (entity.slot < max_clients) return level.get<Client>(entity).name;
  const std::string_view targetname = level.targetname(entity);
  return targetname.empty() ? et::script_name(level, entity) : targetname;
}

Vec3 middle_of(const Level& level, Entity entity) {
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
  json.member("look", look_names.at(static_cast<std::size_t>(look_of(level, entity))));
  json.member("origin", middle_of(level, entity));
}

std::string_view team_name(GameKind game, Team team) {
  constexpr auto arena_names = std::to_array<std::string_view>({"free", "red", "blue", "spectator"});
  constexpr auto et_names = std::to_array<std::string_view>({"free", "axis", "allies", "spectator"});
  return (game == GameKind::et ? et_names : arena_names).at(static_cast<std::size_t>(team));
}

void for_each_entity(const Level& level, const std::function<void(Entity)>& visit) {
  const Pool& pool = level.state().pool;
  for (std::uint32_t slot = 0; slot < pool.records().capacity; ++slot) {
    if (const Entity entity = pool.at(slot)) visit(entity);
  }
}

}  // namespace gentity::inspector
