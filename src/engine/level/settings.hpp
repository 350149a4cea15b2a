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

/// Every setting that the game and its mods declare, the game's first.
std::vector<KeyDescription> describe_settings(const Definitions& definitions);
/// Whether a mod declares a setting of this name. It then gets the values, and one of the game's keeps its default. So
/// a setting that the game gains does not break the mods that had one of that name.
bool is_mods_setting(const Definitions& definitions, std::string_view name);
/// Warns of each of the game's settings whose name a mod has taken.
void warn_of_shadowed_settings(Level& level);

/// Throws `InputError` for a value that does not fit. A name that the game does not have is a diagnostic.
void change_setting(Level& level, std::string_view name, std::string_view value);

/// As `change_setting`, but a name that the level does not have throws `InputError` too.
void change_known_setting(Level& level, std::string_view name, std::string_view value);

/// Applies what C++ mods have given to `preset_setting`.
void apply_setting_presets(Level& level);

/// A setting's text, if it was ever given.
std::optional<std::string_view> given_setting(const Level& level, std::string_view name);

}  // namespace gentity
