// The obelisks of overload and harvester. The map's entity is the base, which clients draw. Its body is an entity of
// its own, which is what players shoot or touch.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

/// The part of a body.
struct Obelisk {
  static constexpr std::string_view part_name = "obelisk";

  Entity base;
  Team team = Team::free;

  void declare(Fields& fields);
};

void declare_obelisks(Registry& registry);

/// Shows a map's obelisk, and gives it a body with these contents. Null if the level's cap is reached.
Entity raise_obelisk(Level& level, Entity base, Team team, Contents contents);

/// The first body of a team, where `Team::free` has the neutral one. Null on a map without one.
Entity obelisk_body(const Level& level, Team team);
/// Where its base stands.
std::optional<Vec3> obelisk_base(const Level& level, Team team);

}  // namespace gentity::arena
