#include "lua/take_over.hpp"

#include <fmt/core.h>

#include "core/keys.hpp"
#include "core/text.hpp"
#include "game/map_data.hpp"
#include "game/settings.hpp"
#include "lua/level_functions.hpp"

namespace gentity::lua {
namespace {

void* part_of(Level& level, Record& record, std::uint16_t index) {
  const PartType& type = level.state().definitions.part_at(index);
  void* found = detail::find_part(record, static_cast<std::uint32_t>(type.name.hash));
  return found != nullptr ? found : level.state().parts.add(record, index);
}

bool had_key(const Declarations* earlier, const Schema& schema, std::string_view key) {
  if (earlier == nullptr) return false;
  const auto old = std::ranges::find(earlier->schemas, schema.part_name, &Schema::part_name);
  return old != earlier->schemas.end() && std::ranges::count(old->members, key, &Member::name) != 0;
}

void fit_entity(Level& level, Entity entity, const Declarations* earlier) {
  const Definitions& definitions = level.state().definitions;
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
    auto* members = static_cast<Members*>(part_of(level, record, index));
    const std::vector<std::string>& thinks = members->schema->thinks;
    if (!members->think.empty() && std::ranges::count(thinks, members->think) == 0) {
      if (record.next_think != 0ms) {
        throw InputError(fmt::format("a {} is waiting for its think {}, so the mod must still have it", declared.name,
                                     in_quotes(members->think)));
      }
      members->think.clear();
    }
    if (record.map_index < 0) continue;
    const MapKeys keys(level.map().data().entities().at(record.map_index).pairs, rules_of(level).figures.keys);
    read_keys(type, members, [&](std::string_view key) {
      return had_key(earlier, *members->schema, key) ? std::nullopt : keys.find(key);
    });
  }
}

/// A mod's own settings start from the defaults that it has now.
void reset_own_settings(Level& level) {
  const Definitions& definitions = level.state().definitions;
  for (const std::uint16_t index : definitions.settings_parts()) {
    const PartType& type = definitions.part_at(index);
    if (schema_of(type) == nullptr) continue;
    auto* members = static_cast<Members*>(part_of(level, record_of(level, world_entity), index));
    std::ranges::transform(members->schema->members, members->values.begin(), &Member::initial);
    read_keys(type, members,
              [&](std::string_view key) { return std::optional<std::string>(given_setting(level, key)); });
  }
}

/// Whether the setting's value is not from the operator: it was never given, or is as a mod's earlier code wanted it.
bool is_left_to_mods(const Level& level, std::string_view setting, const Declarations* earlier) {
  const std::optional<std::string_view> given = given_setting(level, setting);
  return !given || (earlier != nullptr && std::ranges::any_of(earlier->presets, [&](const Preset& old) {
                      return equal_ignoring_case(old.setting.key, setting) && old.setting.value == *given;
                    }));
}

}  // namespace

void apply_preset(Level& level, const Preset& preset) {
  try {
    change_known_setting(level, preset.setting.key, preset.setting.value);
  } catch (const std::runtime_error& error) {
    throw InputError(placed(preset.script->name, {preset.line, error.what()}));
  }
}

void fit_level(Level& level, const Declarations& now, const Declarations* earlier, std::string_view name) {
  fit_entity(level, world_entity, earlier);
  for (const Entity entity : level.entities()) fit_entity(level, entity, earlier);
  reset_own_settings(level);
  std::vector<const Preset*> due;
  for (const Preset& preset : now.presets) {
    if (preset.script->name == name && is_left_to_mods(level, preset.setting.key, earlier)) due.push_back(&preset);
  }
  for (const Preset* preset : due) apply_preset(level, *preset);
}

}  // namespace gentity::lua
