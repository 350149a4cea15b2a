// Takes an actor to the place of a deed. Each function throws `UnmetExpectation`, worded with `deed`, if it cannot.
#pragma once

#include "plan/actor.hpp"

namespace gentity::plan {

/// The actor's way to the place. It waits while what is in the way moves, as a door does that is opening. Throws
/// `NoWay` if there is none. A dead actor who is to walk respawns first.
Way require_way(Actor& actor, const Place& place, const std::string& deed);

/// Teleports or walks the actor along a way, as the playthrough's `Travel` says. A teleport plays one frame, revives,
/// and leaves the player facing `facing` if that is given.
void travel(Actor& actor, const Place& place, const std::string& deed, std::optional<Vec3> facing = {});

/// Walks the way with ordinary commands, and makes its trick jumps by teleport. The walk ends early once `done`, which
/// is asked in every frame.
void walk(Actor& actor, const Way& way, const std::string& deed, std::optional<Time> within = {},
          const std::function<bool()>& done = nullptr);

/// Teleports or walks the actor to the nearest place beyond the blast of a missile or charge, if there is one.
void take_cover(Actor& actor, Entity charge, const std::string& deed);

}  // namespace gentity::plan
