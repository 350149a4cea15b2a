// Where an actor rides or walks while escorting a vehicle.
#pragma once

#include "gentity/controller.hpp"
#include "nav/goal.hpp"

namespace gentity::plan {

/// Returns a spot on the vehicle's roof if that is within its escort trigger, or if it has none. Otherwise the spot is
/// in the trigger and clear of the vehicle, behind it if there is room. `vehicle` may also be a trigger itself.
Vec3 escort_spot(const Level& level, Entity player, Entity vehicle);

/// Where a player is with the vehicle as it stands now: in its escort trigger, or beside it if it has none.
nav::Goal escort_goal(const Level& level, Entity player, Entity vehicle);

/// The part of the trigger that is out of the vehicle's path, and stays in the trigger as that moves on.
nav::Goal safe_escort_goal(const Level& level, Entity trigger, Entity vehicle);

/// A controller that keeps a player with the vehicle on foot, and out of its path.
std::shared_ptr<Controller> walking_escort(Entity vehicle);

}  // namespace gentity::plan
