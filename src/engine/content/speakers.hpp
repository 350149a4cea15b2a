// The speakers of a W:ET map's `sound/maps/NAME.sps`. Clients play them; a server only switches them by their order.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gentity/math.hpp"

namespace gentity {

class WarningList;

struct MapSpeaker {
  std::string name;  ///< Its `targetname`; empty if scripts cannot switch it.
  Vec3 origin;
};

/// In the file's order. After a fault, which gets a warning, the speakers before it are returned.
std::vector<MapSpeaker> read_speakers(std::string_view text, std::string_view file_name, WarningList& warnings);

}  // namespace gentity
