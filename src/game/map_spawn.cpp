// From a map's keys to entities.
#include <fmt/core.h>

#include "core/keys.hpp"
#include "core/text.hpp"
#include "game/callbacks.hpp"
#include "game/diagnostics.hpp"
#include "game/map_data.hpp"
#include "game/mod_host.hpp"
#include "game/settings.hpp"
#include "game/spawn.hpp"
#include "game/teams.hpp"

namespace gentity {
namespace {

void add_once(LevelState& state, Record& record, std::uint16_t type) {
  if (find_part(record, state.definitions.part_at(type)) == nullptr) state.parts.add(record, type);
}

/// `position` is the entity's place in the map's list, or -1.
void fill_from_keys(Level& level, Entity entity, const MapKeys& keys, std::uint16_t class_index, int position) {
  give_class(level.state(), entity, class_index);
  Record& record = record_of(level, entity);
  record.map_index = position;
  record.spawnflags = keys.integer("spawnflags");
  record.health = keys.integer("health");
  record.shared.origin = keys.vector("origin");
  record.shared.angles = keys.vector("angles");
  level.set_targetname(entity, keys.text("targetname"));
  level.set_target(entity, keys.text("target"));
  read_part_keys(level, entity, keys);
}

bool give_model(Level& level, Entity entity, const std::string& name) {
  const World& world = level.state().space.world();
  const int model = name.starts_with('*') ? leading_int(name.substr(1)) : 0;
  if (model < 1 || model >= world.model_count()) {
    level.warn(entity, "missing-model",
               name.empty() ? "has no brushes, and is left out"
                            : fmt::format("the map has no brush model {}, so it is left out", in_quotes(name)));
    return false;
  }
  SharedState& shared = level.shared(entity);
  shared.brush_model = model;
  shared.box = world.model_bounds(model);
  shared.contents = mask::all;
  return true;
}

/// Returns false, with a diagnostic, if the keys give a brush entity neither a model nor a box.
bool give_shape(Level& level, Entity entity, const MapKeys& keys) {
  SharedState& shared = level.shared(entity);
  // On a brush entity the key is a direction of travel, which a class that wants it declares for itself.
  shared.angles = {};
  const bool is_box = !keys.find("model") && keys.find("mins") && keys.find("maxs");
  if (!is_box || !rules_of(level).figures.boxes_stand_for_brushes) return give_model(level, entity, keys.text("model"));
  shared.box = {min(keys.vector("mins"), keys.vector("maxs")), max(keys.vector("mins"), keys.vector("maxs"))};
  shared.contents = keys.integer("contents");
  return true;
}

void run_class(Level& level, Entity entity, const MapKeys& keys) {
  announce_and_spawn(level, entity);
  if (level.alive(entity)) rules_of(level).spawned(level, entity, keys);
}

Entity spawn_entity(Level& level, const MapKeys& keys, std::uint16_t class_index, int position) {
  const Entity entity = allocate(level);
  if (!entity) return {};
  fill_from_keys(level, entity, keys, class_index, position);
  if (level.state().definitions.class_at(class_index).shape == Shape::brush && !give_shape(level, entity, keys)) {
    level.free(entity);
    return {};
  }
  run_class(level, entity, keys);
  return entity;
}

/// 0 if a map may not use the class.
std::uint16_t find_map_class(const Definitions& definitions, const std::string& name) {
  const std::uint16_t index = definitions.find_class(name);
  return definitions.class_at(index).shape == Shape::runtime ? 0 : index;
}

std::string unknown_class_message(const Definitions& definitions, const std::string& name) {
  if (name.empty()) return "an entity has no classname";
  return fmt::format("unknown class {}{}", in_quotes(name), did_you_mean(name, definitions.map_classnames()));
}

void spawn_world(Level& level, const MapKeys& keys, std::span<const KeyValue> settings) {
  LevelState& state = level.state();
  state.pool.occupy(world_entity.slot);
  fill_from_keys(level, world_entity, keys, state.definitions.find_class("worldspawn"), 0);
  Record& world = record_of(level, world_entity);
  world.shared = {};
  level.set_targetname(world_entity, "");
  for (const std::uint16_t type : state.definitions.settings_parts()) state.parts.add(world, type);
  if (ModHost* host = mod_host_of(level)) host->begin_level(level);
  for (const auto& [name, value] : settings) change_setting(level, name, value);
  announce_and_spawn(level, world_entity);
}

}  // namespace

void spawn_map(Level& level, std::span<const KeyValue> settings) {
  LevelState& state = level.state();
  const Nested nested(state);
  const std::vector<MapEntity>& entities = level.map().data().entities();
  const auto keys_at = [&](int position) { return MapKeys(entities[position].pairs, state.rules.figures.keys); };

  spawn_world(level, keys_at(0), settings);
  state.rules.begin_level(level);

  for (int position = 1; position < std::ssize(entities); ++position) {
    const MapKeys keys = keys_at(position);
    const std::optional<std::string> admitted = state.rules.admit(level, keys);
    const std::string classname = admitted ? *admitted : keys.text("classname");
    const std::uint16_t class_index = find_map_class(state.definitions, classname);
    if (class_index == 0) {
      if (++state.reports.unknown_classes[classname] == 1 && has_room_for_diagnostics(state)) {
        warn_at(level, position, "unknown-class", unknown_class_message(state.definitions, classname));
      }
    } else if (admitted) {
      try {
        spawn_entity(level, keys, class_index, position);
      } catch (const DeadEntity&) {
        warn_at(level, position, "dead-entity", classname + " used an entity or part that does not exist");
      }
    }
  }
  form_teams(level);
  state.rules.finish_loading(level);

  // The original's classes do not see the map's gravity until its first frame; a pendulum's period shows that.
  if (const auto gravity = keys_at(0).find("gravity"); gravity && !given_setting(level, "g_gravity")) {
    level.get<Settings>(world_entity).gravity = leading_float(*gravity);
  }
  if (ModHost* host = mod_host_of(level)) host->start(level);
  state.parts.recycle();
}

void read_part_keys(Level& level, Entity entity, const MapKeys& keys) {
  LevelState& state = level.state();
  Record& record = record_of(level, entity);
  const auto is_given = [&](const std::string& key) { return keys.find(key).has_value(); };
  for (const CommonPart& common : state.setup.common_parts) {
    if (std::ranges::any_of(common.keys, is_given)) add_once(state, record, common.type);
  }
  const KeyLookup lookup = [&](std::string_view key) { return keys.find(key); };
  for (detail::PartHeader* header = record.parts; header != nullptr; header = header->next) {
    read_keys(state.definitions.part_at(header->type), header->part(), lookup);
  }
  if (const auto surprise = keys.surprise()) level.warn(entity, "backslash", *surprise);
}

bool change_class(Level& level, Entity entity, const MapKeys& keys) {
  LevelState& state = level.state();
  const std::uint16_t class_index = find_map_class(state.definitions, keys.text("classname"));
  if (class_index == 0) return false;
  const ClassDefinition& definition = state.definitions.class_at(class_index);
  Record& record = record_of(level, entity);
  record.class_index = class_index;
  record.callbacks = definition.callbacks;
  for (const std::uint16_t type : definition.part_indices) add_once(state, record, type);
  read_part_keys(level, entity, keys);
  run_class(level, entity, keys);
  return true;
}

Entity Level::spawn_from_keys(std::span<const KeyValue> keys) {
  const MapKeys map_keys(keys, state_->rules.figures.keys);
  const std::string name = map_keys.text("classname");
  const std::uint16_t class_index = state_->definitions.find_class(name);
  if (class_index != 0) return spawn_entity(*this, map_keys, class_index, -1);
  warn({}, "unknown-class", unknown_class_message(state_->definitions, name));
  return {};
}

}  // namespace gentity
