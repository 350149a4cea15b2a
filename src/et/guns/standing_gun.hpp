// A gun that stands in the map: the MG42, with its tripod, and the anti-aircraft gun.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// On the gun, beside its `Gun`.
struct Emplacement {
  static constexpr std::string_view part_name = "emplacement";

  Entity tripod;
  Entity last_gunner;             ///< Until the think after they have left.
  std::optional<Time> hot_until;  ///< While it shows that it has overheated.
  bool broken = false;
  Team broken_by = Team::free;
  int repair_progress = 0;

  void declare(Fields& fields);
};

}  // namespace gentity::et
