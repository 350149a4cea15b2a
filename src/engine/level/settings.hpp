// Settings are the keys of some parts of the world entity, under the names that server operators know.
#pragma once

#include "engine/core/keys.hpp"
#include "gentity/level.hpp"

namespace gentity {

/// What both games have.
struct Settings {
  static constexpr std::string_view part_name = "settings";

  float gravity = 800;
  float speed = 320;
  float knockback = 1000;

  void declare(Fields& fields);
};

inline const Settings& settings_of(const Level& level) { return level.get<Settings>(world_entity); }

/// Every setting that the game and its mods declare.
std::vector<KeyDescription> describe_settings(const Definitions& definitions);

/// Throws `InputError` for a value that does not fit. A name that the game does not have is a diagnostic.
void change_setting(Level& level, std::string_view name, std::string_view value);

/// As `change_setting`, but a name that the level does not have throws `InputError` too.
void change_known_setting(Level& level, std::string_view name, std::string_view value);

/// Applies what C++ mods have given to `preset_setting`.
void apply_setting_presets(Level& level);

/// A setting's text, if it was ever given.
std::optional<std::string_view> given_setting(const Level& level, std::string_view name);

}  // namespace gentity
