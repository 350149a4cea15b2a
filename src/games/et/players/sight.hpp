// What a player can see.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// Whether nothing solid hides the point, and it lies in a square that reaches `degrees` from the middle of the view
/// to each side, up and down.
bool sees(const Level& level, Entity viewer, Vec3 point, float degrees);

/// Whether the viewer's naked eye sees the player's feet, middle or head.
bool sees_player(const Level& level, Entity viewer, Entity player);
/// Whether a standing enemy does.
bool is_seen_by_enemy(Level& level, Entity player);

}  // namespace gentity::et
