#include "gentity/settings.hpp"

#include <fmt/core.h>

#include "engine/core/definitions.hpp"
#include "engine/core/keys.hpp"
#include "engine/core/text.hpp"
#include "engine/level/call_errors.hpp"
#include "engine/level/field_search.hpp"
#include "engine/level/player_rules.hpp"
#include "engine/level/rules.hpp"
#include "engine/level/settings.hpp"

namespace gentity {
namespace {

struct SettingPresets {
  std::vector<KeyValue> values;
};

void require_setting(const Level& level, std::string_view name, std::string_view value) {
  const Definitions& definitions = definitions_of(level);
  std::vector<std::string> names;
  for (const std::uint16_t type : definitions.settings_parts()) {
    for (KeyDescription& key : describe_keys(definitions.part_at(type))) {
      if (equal_ignoring_case(key.name, name)) return;
      names.push_back(std::move(key.name));
    }
  }
  if (!rules_of(level).check_setting(name, value)) throw InputError(unknown_name("setting", name, names));
}

}  // namespace

void change_known_setting(Level& level, std::string_view name, std::string_view value) {
  require_setting(level, name, value);
  change_setting(level, name, value);
}

void apply_setting_presets(Level& level) {
  const auto* presets = definitions_of(level).find_table<SettingPresets>();
  if (presets == nullptr) return;
  for (const auto& [name, value] : presets->values) change_known_setting(level, name, value);
}

std::optional<FieldValue> setting_of(const Level& level, std::string_view name) {
  const FoundField found = find_field(level, world_entity, {"", std::string(name)});
  if (found.kind == FoundField::Kind::value) return found.value;
  try {
    require_setting(level, name, "");
  } catch (const InputError& error) {
    throw CallError(error.what());
  }
  const std::optional<std::string_view> given = given_setting(level, name);
  return given ? std::optional<FieldValue>(std::string(*given)) : std::nullopt;
}

void set_setting(Level& level, std::string_view name, std::string_view value) {
  const auto obstacle_to = catalog_of(level).obstacle_to_setting;
  if (const std::string_view obstacle = obstacle_to != nullptr ? obstacle_to(name) : ""; !obstacle.empty()) {
    throw CallError(fmt::format("setting {} would have no effect: {}", in_quotes(name), obstacle));
  }
  try {
    change_known_setting(level, name, value);
  } catch (const InputError& error) {
    throw CallError(error.what());
  }
}

void preset_setting(Registry& registry, std::string_view name, std::string_view value) {
  registry.definitions().table<SettingPresets>().values.push_back({std::string(name), std::string(value)});
}

}  // namespace gentity
