// A level's settings by name, such as `g_gravity`. A mod declares its own with `Registry::add_settings`.
#pragma once

#include "gentity/entities.hpp"

namespace gentity {

/// A declared setting has its type. One that the game reads by name, such as `disable_item_quad`, is a text, or nothing
/// if it was never given. Throws `CallError` for any other name.
std::optional<FieldValue> setting_of(const Level& level, std::string_view name);

/// Throws `CallError` for an unknown name, an unfit value, and a setting that is read only as a level starts.
void set_setting(Level& level, std::string_view name, std::string_view value);

/// Gives a setting its value as the level starts, unless the operator gives one. If the name or the value is wrong,
/// `open_level` throws `InputError`.
void preset_setting(Registry& registry, std::string_view name, std::string_view value);

}  // namespace gentity
