// The deeds of a W:ET engineer with the pliers. Each function throws `UnmetExpectation` if the deed cannot be done.
#pragma once

#include "plan/actor.hpp"

namespace gentity::plan {

/// Arms a charge that has just been laid, as a part of `deed`.
void arm(Actor& engineer, Entity charge, const std::string& deed);
void defuse(Actor& engineer, Entity charge);

// An objective is given as its `trigger_objective_info`, or as that trigger's target.

/// Builds one stage of a construction. That is also how a vehicle is repaired.
void build(Actor& engineer, Entity objective, const BeforeLastStep& before_last_stroke = nullptr);
/// Gives a construction one stroke of the pliers.
void begin_building(Actor& engineer, Entity objective);

/// Repairs a broken MG42, given as its gun or its tripod. For anything else this is `build`.
void repair(Actor& engineer, Entity broken);

}  // namespace gentity::plan
