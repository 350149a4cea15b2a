#include "engine/level/settings.hpp"

#include <fmt/core.h>

#include <charconv>
#include <ranges>
#include <set>

#include "engine/core/text.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/write_rules.hpp"

namespace gentity {
namespace {

void require_number(std::string_view name, std::string_view value) {
  constexpr float largest_setting = static_cast<float>(SettingRules().high);
  float number = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
  if (error != std::errc() || end != value.data() + value.size() || !(std::fabs(number) <= largest_setting)) {
    throw InputError(
        fmt::format("the setting {} needs a number within ±{}, not {}", name, largest_setting, in_quotes(value)));
  }
}

}  // namespace

void Settings::declare(Fields& fields) {
  constexpr SettingRules announced{SettingRules::announced};
  fields.setting("g_gravity", gravity, "The pull on players, in units/s². By default the map's.", announced);
  fields.setting("g_speed", speed, "Running speed, in units/s.", announced);
  fields.setting("g_knockback", knockback, "The speed that 200 damage gives a player.", announced);
}

std::vector<KeyDescription> describe_settings(const Definitions& definitions) {
  std::vector<KeyDescription> keys;
  for (const std::uint16_t part : definitions.settings_parts()) {
    std::ranges::move(describe_keys(definitions.part_at(part)), std::back_inserter(keys));
  }
  return keys;
}

bool is_mods_setting(const Definitions& definitions, std::string_view name) {
  return std::ranges::any_of(definitions.settings_parts(), [&](std::uint16_t index) {
    return is_mods_part(definitions, index) &&
           std::ranges::any_of(describe_keys(definitions.part_at(index)),
                               [&](const KeyDescription& key) { return equal_ignoring_case(key.name, name); });
  });
}

void warn_of_shadowed_settings(Level& level) {
  const Definitions& definitions = level_state(level).definitions;
  std::set<std::string> mods_names;
  for (const std::uint16_t index : definitions.settings_parts() | std::views::reverse) {
    const bool is_mods = is_mods_part(definitions, index);
    if (!is_mods && mods_names.empty()) return;
    for (const KeyDescription& key : describe_keys(definitions.part_at(index))) {
      if (is_mods) {
        mods_names.insert(lowercase(key.name));
      } else if (mods_names.erase(lowercase(key.name)) != 0) {
        level.warn({}, "shadowed-setting",
                   fmt::format("a mod declares the setting {}, so the game's own keeps its default; to change that "
                               "one instead, use mod.set",
                               key.name));
      }
    }
  }
}

void change_setting(Level& level, std::string_view name, std::string_view value) {
  LevelState& state = level_state(level);
  const bool is_mods = is_mods_setting(state.definitions, name);
  std::vector<std::uint16_t> parts = state.definitions.settings_parts();
  if (is_mods) std::erase_if(parts, [&](std::uint16_t index) { return !is_mods_part(state.definitions, index); });
  bool known = state.rules.check_setting(name, value);
  if (equal_ignoring_case(name, game_type_setting)) {
    require_number(game_type_setting, value);
    match_rules_of(level).check_choice(level, leading_int(value));
    known = true;
  }
  std::vector<std::string> names;
  for (const std::uint16_t index : parts) {
    for (const KeyDescription& key : describe_keys(state.definitions.part_at(index))) {
      names.push_back(key.name);
      if (!equal_ignoring_case(key.name, name)) continue;
      if (key.is_number()) require_number(key.name, value);
      known = true;
    }
  }
  if (!known)
    return level.warn({}, "unknown-setting",
                      fmt::format("the setting {} is ignored{}", name, did_you_mean(name, names)));
  state.settings[lowercase(name)] = value;
  for (const std::uint16_t index : parts) {
    const PartType& type = state.definitions.part_at(index);
    read_key(type, find_part(record_of(level, world_entity), type), name, value);
  }
}

std::optional<std::string_view> given_setting(const Level& level, std::string_view name) {
  const auto& settings = level_state(level).settings;
  const auto found = settings.find(lowercase(name));
  if (found == settings.end()) return std::nullopt;
  return found->second;
}

}  // namespace gentity
