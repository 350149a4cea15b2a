// An entity's turn in a frame, and what decides whether it needs one.
#pragma once

#include "engine/level/level_access.hpp"
#include "gentity/level.hpp"

namespace gentity {

/// Events stay in snapshots this long.
inline constexpr Time event_lifetime = 300ms;

/// Gives a live entity its next turn, whether or not it turns out to need it.
void wake(Level& level, Entity entity);

/// Sets how a live entity moves in its turns.
void set_motion(Level& level, Entity entity, MotionKind motion);

/// Has the rules run the script in a live entity's turns, from the next one on.
void set_scripted(Level& level, Entity entity);

/// A suspended entity neither moves nor thinks; a think that falls due waits. Its script runs on.
void set_suspended(Level& level, Entity entity, bool suspended);

/// In each frame the leader has its turn first. Unlike `Level::attach`, this leaves the placing to `Rules::steer`.
void set_leader(Level& level, Entity follower, Entity leader);

/// Lets searches know that a live entity has become, or ceased to be, something to hurt or push.
void update_roles(Level& level, Entity entity);

bool is_scripted(const Record& record);

/// The end of a live entity's turn: its script goes on, and then it thinks if that is due.
void run_script_and_think(Level& level, Entity self, Record& record);

/// Whether an entity has the parts that its marks and its motion make a turn look for.
bool has_turn_parts(const Record& record);

/// Registers the parts that turns use.
void declare_turn_parts(Registry& registry);

}  // namespace gentity
