// How each class of objective describes itself for `objectives`.
#pragma once

#include "gentity/et/objectives.hpp"

namespace gentity::et {

// Each gives nothing for an entity of another class. They are defined with their classes.
std::optional<Objective> describe_carried_objective(const Level& level, Entity entity);
std::optional<Objective> describe_checkpoint(const Level& level, Entity entity);

/// As `set_objective_status`, for a valid number and team. The change is logged about `by`.
void show_objective_status(Level& level, Entity by, int number, Team team, ObjectiveStatus status);

}  // namespace gentity::et
