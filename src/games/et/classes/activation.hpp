// What a player's activate key does to the entity in front of them.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// Activates a door, button, `func_invisible_user`, item, alarm box or footlocker. Returns false if the entity is none
/// of those or is not in the default state, so that the caller can try another.
bool activate(Level& level, Entity entity, Entity player);

/// The `cursorhint` of a `func_invisible_user`, which may be empty; nothing for any other entity.
std::optional<std::string_view> cursor_hint_key(const Level& level, Entity entity);

/// Whether the entity is a `func_invisible_user` that is switched off.
bool is_invisible_user_off(const Level& level, Entity entity);

}  // namespace gentity::et
