// Settings are the keys of some parts of the world entity, under the names that server operators know.
#pragma once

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

/// Throws `InputError` for a value that does not fit. A name that the game does not have is a diagnostic.
void change_setting(Level& level, std::string_view name, std::string_view value);

/// A setting's text, if it was ever given.
std::optional<std::string_view> given_setting(const Level& level, std::string_view name);

}  // namespace gentity
