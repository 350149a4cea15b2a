// The entity in whose fields a fire team's status is packed.
#pragma once

#include <optional>

#include "gentity/level.hpp"
#include "net/et/states.hpp"

namespace gentity::net::et {

/// Nothing if the entity has no `FireTeamStatus`.
std::optional<WireEntity> fire_team_entity(const Level& level, Entity entity);

}  // namespace gentity::net::et
