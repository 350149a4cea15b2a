// An entity's turn in a frame, and what decides whether it needs one.
#pragma once

#include "game/level_state.hpp"

namespace gentity {

/// Events stay in snapshots this long.
inline constexpr Time event_lifetime = 300ms;

/// Gives a live entity its next turn, whether or not it turns out to need it.
void wake(LevelState& state, Entity entity);

/// Chooses what a live entity's turn does before its think.
void set_motion(Level& level, Entity entity, Motion motion);

/// Lets searches know that a live entity has become, or ceased to be, something to hurt or push.
void update_roles(LevelState& state, Entity entity);

/// Registers the parts that turns use.
void declare_turn_parts(Registry& registry);

}  // namespace gentity
