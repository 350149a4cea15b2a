// Building a constructible with pliers, and the decay of work that is left unfinished.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_building(Registry& registry);

/// One stroke on the construction whose objective trigger the engineer stands in. Returns false if there is nothing for
/// their team to build there, so that the stroke can go to another job.
bool build_here(Level& level, Entity engineer);

/// What Engineering 3 leaves of the charge that a job takes.
float thrift_of(const Level& level, Entity engineer);

}  // namespace gentity::et
