// Deeds that destroy: with dynamite, a satchel, or whatever weapon the player has. Each function throws
// `UnmetExpectation` if the deed cannot be done.
#pragma once

#include "plan/actor.hpp"

namespace gentity::plan {

// An objective is given as its `trigger_objective_info`, or as that trigger's target.

/// Waits for the charge bar, and throws and arms dynamite at the objective. The engineer is then teleported to where
/// they spawned, or walks out of the blast. Returns the dynamite.
Entity plant(Actor& engineer, const PointOrEntity& objective);

/// Waits for the charge bar, throws a satchel at the objective, gets out of its blast, and sets it off.
void satchel(Actor& covert_ops, const PointOrEntity& objective, const BeforeLastStep& before_detonation = nullptr);

/// Attacks the entity or objective until it breaks, loses a stage or opens. In W:ET the weapon is the lightest that the
/// player has and that harms it: a gun, a panzerfaust, grenades, a satchel or dynamite. In OpenArena it is the one in
/// hand. `before_last_hit` is called once, before the first attack that might be the last.
void destroy(Actor& actor, Entity target, const BeforeLastStep& before_last_hit = nullptr);

}  // namespace gentity::plan
