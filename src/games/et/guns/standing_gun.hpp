// A gun that stands in the map: the MG42, with its tripod, and the anti-aircraft gun.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// What a standing gun has besides its `Gun` part.
struct GunEmplacement {
  static constexpr std::string_view part_name = "emplacement";

  Entity tripod;
  Entity last_gunner;             ///< Kept until the first think after the gunner has left.
  std::optional<Time> hot_until;  ///< Set while the gun shows that it has overheated.
  bool broken = false;
  Team broken_by = Team::free;
  int repair_progress = 0;

  void declare(Fields& fields);
};

}  // namespace gentity::et
