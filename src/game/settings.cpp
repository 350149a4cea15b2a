#include "game/settings.hpp"

#include <fmt/core.h>

#include <charconv>

#include "core/keys.hpp"
#include "core/text.hpp"
#include "game/level_state.hpp"

namespace gentity {
namespace {

/// Far beyond any sensible setting, and small enough that products of two stay finite.
constexpr float largest_number = 1e6F;

void require_number(std::string_view name, std::string_view value) {
  float number = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
  if (error != std::errc() || end != value.data() + value.size() || !(std::fabs(number) <= largest_number)) {
    throw InputError(
        fmt::format("the setting {} needs a number within ±{}, not {}", name, largest_number, in_quotes(value)));
  }
}

}  // namespace

void Settings::declare(Fields& fields) {
  fields.key("g_gravity", gravity, "The pull on players, in units/s². By default the map's.");
  fields.key("g_speed", speed, "Running speed, in units/s.");
  fields.key("g_knockback", knockback, "The speed that 200 damage gives a player.");
}

void change_setting(Level& level, std::string_view name, std::string_view value) {
  LevelState& state = level.state();
  bool known = state.rules.check_setting(name, value);
  std::vector<std::string> names;
  for (const std::uint16_t index : state.definitions.settings_parts()) {
    const PartType& type = state.definitions.part_at(index);
    for (const KeyDescription& key : describe_keys(type)) {
      names.push_back(key.name);
      if (!equal_ignoring_case(key.name, name)) continue;
      if (key.kind == KeyDescription::Kind::integer || key.kind == KeyDescription::Kind::real) {
        require_number(key.name, value);
      }
      void* part = find_part(record_of(level, world_entity), type);
      read_keys(type, part, [&](std::string_view wanted) {
        return wanted == key.name ? std::optional<std::string>(value) : std::nullopt;
      });
      known = true;
    }
  }
  if (known) {
    state.settings[lowercase(name)] = value;
  } else {
    level.warn({}, "unknown-setting", fmt::format("the setting {} is ignored{}", name, did_you_mean(name, names)));
  }
}

std::optional<std::string_view> given_setting(const Level& level, std::string_view name) {
  const auto& settings = level.state().settings;
  const auto found = settings.find(lowercase(name));
  if (found == settings.end()) return std::nullopt;
  return found->second;
}

}  // namespace gentity
