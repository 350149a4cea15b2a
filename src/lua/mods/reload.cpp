#include "lua/mods/reload.hpp"

#include <fmt/core.h>

#include "engine/core/definitions.hpp"
#include "engine/core/keys.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/rules.hpp"
#include "engine/level/settings.hpp"

namespace gentity::lua {
namespace {

void* ensure_part(Level& level, Entity entity, std::uint16_t index) {
  const PartType& type = definitions_of(level).part_at(index);
  void* found = detail::find_part(record_of(level, entity), static_cast<std::uint32_t>(type.name.hash));
  return found != nullptr ? found : add_part(level, entity, index);
}

bool had_key(const ModDeclarations* earlier, const FieldSchema& schema, std::string_view key) {
  if (earlier == nullptr) return false;
  const auto old = std::ranges::find(earlier->schemas, schema.part_name, &FieldSchema::part_name);
  return old != earlier->schemas.end() && std::ranges::count(old->members, key, &FieldDefinition::name) != 0;
}

void migrate_entity(Level& level, Entity entity, const ModDeclarations* earlier) {
  const Definitions& definitions = definitions_of(level);
  Record& record = record_of(level, entity);
  const ClassDefinition& declared = definitions.class_at(record.class_index);
  for (std::size_t which = 0; which < detail::callback_count; ++which) {
    const std::uint16_t id = declared.callbacks.at(which);
    if (record.callbacks.at(which) == 0 && definitions.callback_name(id).starts_with("lua."))
      record.callbacks.at(which) = id;
  }
  for (const std::uint16_t index : declared.part_indices) {
    const PartType& type = definitions.part_at(index);
    if (schema_of(type) == nullptr) continue;
    auto* members = static_cast<ModFields*>(ensure_part(level, entity, index));
    const std::vector<std::string>& thinks = members->schema->thinks;
    if (!members->think.empty() && std::ranges::count(thinks, members->think) == 0) {
      if (record.next_think != 0ms) {
        throw InputError(fmt::format("a {} is waiting for its think {}, so the mod must still have it", declared.name,
                                     in_quotes(members->think)));
      }
      members->think.clear();
    }
    if (record.map_index < 0) continue;
    const MapKeys keys(level.map().data().entities().at(record.map_index).pairs, rules_of(level).constants.keys);
    read_keys(type, members, [&](std::string_view key) {
      return had_key(earlier, *members->schema, key) ? std::nullopt : keys.find(key);
    });
  }
}

/// Resets the settings that mods declare to their new defaults, and then applies the values that were given.
void reset_own_settings(Level& level) {
  const Definitions& definitions = definitions_of(level);
  for (const std::uint16_t index : definitions.settings_parts()) {
    const PartType& type = definitions.part_at(index);
    if (schema_of(type) == nullptr) continue;
    auto* members = static_cast<ModFields*>(ensure_part(level, world_entity, index));
    std::ranges::transform(members->schema->members, members->values.begin(), &FieldDefinition::initial);
    read_keys(type, members,
              [&](std::string_view key) { return std::optional<std::string>(given_setting(level, key)); });
  }
}

/// Whether a mod may change the setting: it was never given, or it still has the value that the earlier code set.
bool is_left_to_mods(const Level& level, std::string_view setting, const ModDeclarations* earlier) {
  const std::optional<std::string_view> given = given_setting(level, setting);
  return !given || (earlier != nullptr && std::ranges::any_of(earlier->presets, [&](const SettingPreset& old) {
                      return equal_ignoring_case(old.setting.key, setting) && old.setting.value == *given;
                    }));
}

}  // namespace

void apply_preset(Level& level, const SettingPreset& preset) {
  try {
    change_known_setting(level, preset.setting.key, preset.setting.value);
  } catch (const std::runtime_error& error) {
    throw InputError(with_location(preset.mod->name, preset.line, error.what()));
  }
}

void migrate_level(Level& level, const ModDeclarations& now, const ModDeclarations* earlier, std::string_view name) {
  migrate_entity(level, world_entity, earlier);
  for (const Entity entity : level.entities()) migrate_entity(level, entity, earlier);
  reset_own_settings(level);
  std::vector<const SettingPreset*> due;
  for (const SettingPreset& preset : now.presets) {
    if (preset.mod->name == name && is_left_to_mods(level, preset.setting.key, earlier)) due.push_back(&preset);
  }
  for (const SettingPreset* preset : due) apply_preset(level, *preset);
}

}  // namespace gentity::lua
