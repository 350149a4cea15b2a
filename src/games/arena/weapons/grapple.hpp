// The grappling hook. Movement does the pulling, toward `PlayerState::grapple_point`.
#pragma once

#include "games/arena/weapons/shot.hpp"

namespace gentity::arena {

void declare_grapple(Registry& registry);

/// Fires the hook, at most once for each press of the attack button.
void fire_hook(Level& level, const Shot& shot);

bool is_hook(const Level& level, Entity missile);
void anchor_hook(Level& level, Entity hook, const Trace& hit);

}  // namespace gentity::arena
