// From a map's keys to entities.
#include <fmt/core.h>

#include "engine/core/keys.hpp"
#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/diagnostics.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/mod_host.hpp"
#include "engine/level/settings.hpp"
#include "engine/level/spawn.hpp"
#include "engine/level/teams.hpp"
#include "gentity/hooks.hpp"

namespace gentity {
namespace {

void add_once(LevelState& state, Record& record, std::uint16_t type) {
  if (find_part(record, state.definitions.part_at(type)) == nullptr) state.parts.add(record, type);
}

/// `position` is the entity's place in the map's list, or -1.
void fill_from_keys(Level& level, Entity entity, const MapKeys& keys, std::uint16_t class_index, int position) {
  give_class(level_state(level), entity, class_index);
  Record& record = record_of(level, entity);
  record.map_index = position;
  record.spawnflags = keys.integer(common_key::spawnflags);
  record.health = keys.integer(common_key::health);
  record.shared.origin = keys.vector(common_key::origin);
  record.shared.angles = keys.vector(common_key::angles);
  level.set_targetname(entity, keys.text(common_key::targetname));
  level.set_target(entity, keys.text(common_key::target));
  read_part_keys(level, entity, keys);
}

bool give_model(Level& level, Entity entity, const std::string& name) {
  const CollisionWorld& world = level_state(level).space.world();
  const int model = name.starts_with('*') ? leading_int(name.substr(1)) : 0;
  if (model < 1 || model >= world.model_count()) {
    warn_fatal(level, entity, "missing-model",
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
  // On a brush entity `angles` is a direction of travel, which a class that wants it declares for itself.
  shared.angles = {};
  const bool is_box = !keys.find(common_key::model) && keys.find(common_key::mins) && keys.find(common_key::maxs);
  if (!is_box || !rules_of(level).constants.boxes_stand_for_brushes)
    return give_model(level, entity, keys.text(common_key::model));
  shared.box = {min(keys.vector(common_key::mins), keys.vector(common_key::maxs)),
                max(keys.vector(common_key::mins), keys.vector(common_key::maxs))};
  shared.contents = keys.integer(common_key::contents);
  return true;
}

void run_class(Level& level, Entity entity, const MapKeys& keys) {
  run_spawn_function(level, entity);
  if (level.alive(entity)) rules_of(level).spawned(level, entity, keys);
}

Entity spawn_entity(Level& level, const MapKeys& keys, std::uint16_t class_index, int position) {
  const Entity entity = allocate_entity(level);
  if (!entity) return {};
  fill_from_keys(level, entity, keys, class_index, position);
  if (level_state(level).definitions.class_at(class_index).shape == Shape::brush && !give_shape(level, entity, keys)) {
    level.free(entity);
    return {};
  }
  run_class(level, entity, keys);
  return entity;
}

/// The index of a class; 0 if it is unknown, or a map may not use it.
std::uint16_t find_map_class(const Definitions& definitions, const std::string& name) {
  const std::uint16_t index = definitions.find_class(name);
  return definitions.class_at(index).shape == Shape::runtime ? 0 : index;
}

std::string unknown_class_message(const Definitions& definitions, const std::string& name) {
  if (name.empty()) return "an entity has no classname";
  return fmt::format("unknown class {}{}", in_quotes(name), did_you_mean(name, definitions.map_classnames()));
}

void spawn_world(Level& level, const MapKeys& keys, std::span<const KeyValue> settings) {
  LevelState& state = level_state(level);
  state.pool.occupy(world_entity.slot);
  fill_from_keys(level, world_entity, keys, state.definitions.find_class("worldspawn"), 0);
  Record& world = record_of(level, world_entity);
  world.shared = {};
  level.set_targetname(world_entity, "");
  for (const std::uint16_t type : state.definitions.settings_parts()) state.parts.add(world, type);
  warn_of_shadowed_settings(level);
  apply_setting_presets(level);
  if (ModHost* host = mod_host_of(level)) host->begin_level(level);
  for (const auto& [name, value] : settings) change_setting(level, name, value);
  begin_match(level);
  run_spawn_function(level, world_entity);
}

}  // namespace

void spawn_map_entities(Level& level) {
  LevelState& state = level_state(level);
  const std::vector<MapEntity>& entities = level.map().data().entities();
  for (int position = 1; position < std::ssize(entities); ++position) {
    const MapKeys keys(entities[position].pairs, state.rules.constants.keys);
    const std::optional<std::string> admitted = state.rules.admit(level, keys);
    const std::string classname = admitted ? *admitted : keys.text(common_key::classname);
    const std::uint16_t class_index = find_map_class(state.definitions, classname);
    if (class_index == 0) {
      if (!is_restarting(level) && ++state.reports.unknown_classes[classname] == 1 && state.reports.has_room()) {
        warn_at(level, position, "unknown-class", unknown_class_message(state.definitions, classname));
      }
    } else if (admitted) {
      try {
        spawn_entity(level, keys, class_index, position);
      } catch (const DeadEntity&) {
        warn_at(level, position, "dead-entity", classname + " used an entity or part that does not exist");
      } catch (const CallError& error) {
        warn_at(level, position, "refused-call", error.what());
      }
    }
  }
  form_teams(level);
  state.rules.finish_loading(level);
}

void spawn_map(Level& level, std::span<const KeyValue> settings) {
  LevelState& state = level_state(level);
  const CallScope nested(level);
  const MapKeys world_keys(level.map().data().entities().front().pairs, state.rules.constants.keys);
  spawn_world(level, world_keys, settings);
  state.rules.begin_level(level);
  spawn_map_entities(level);

  // The original's classes do not see the map's gravity until its first frame; a pendulum's period shows that.
  if (const auto gravity = world_keys.find("gravity"); gravity && !given_setting(level, "g_gravity")) {
    level.get<Settings>(world_entity).gravity = leading_float(*gravity);
  }
  run_late_spawns(level);
  state.event_logger.cause = 0;
  start_game_type(level);
  raise(level, hook::Start{});
  run_late_spawns(level);
  if (ModHost* host = mod_host_of(level)) host->start(level);
  state.parts.recycle();
}

void read_part_keys(Level& level, Entity entity, const MapKeys& keys) {
  LevelState& state = level_state(level);
  Record& record = record_of(level, entity);
  const auto is_given = [&](const std::string& key) { return keys.find(key).has_value(); };
  for (const CommonPart& common : state.setup.common_parts) {
    if (std::ranges::any_of(common.keys, is_given)) add_once(state, record, common.type);
  }
  const KeyLookup lookup = [&](std::string_view key) { return keys.find(key); };
  for (detail::PartHeader* header = record.parts; header != nullptr; header = header->next) {
    read_keys(state.definitions.part_at(header->type), header->part(), lookup);
  }
  if (const auto backslash_warning = keys.backslash_warning()) level.warn(entity, "backslash", *backslash_warning);
}

bool change_class(Level& level, Entity entity, const MapKeys& keys) {
  LevelState& state = level_state(level);
  const std::uint16_t class_index = find_map_class(state.definitions, keys.text(common_key::classname));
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
  const MapKeys map_keys(keys, state_->rules.constants.keys);
  const std::string name = map_keys.text(common_key::classname);
  const std::uint16_t class_index = state_->definitions.find_class(name);
  if (class_index != 0) return spawn_entity(*this, map_keys, class_index, -1);
  warn({}, "unknown-class", unknown_class_message(state_->definitions, name));
  return {};
}

}  // namespace gentity
