// Building a constructible with pliers, and the decay of work that is left unfinished.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_building(Registry& registry);

/// Applies one stroke of the pliers to the constructible whose objective trigger the engineer stands in. Returns false
/// if their team has nothing to build there, so that the caller can try another job.
bool build_here(Level& level, Entity engineer);

/// Whether the next stroke of the pliers would finish the construction's stage.
bool needs_one_stroke(const Level& level, Entity construction);

}  // namespace gentity::et
