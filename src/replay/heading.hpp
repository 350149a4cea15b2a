// What a recording or a saved level says about itself.
#pragma once

#include "gentity/level.hpp"
#include "replay/map_identity.hpp"
#include "replay/version.hpp"

namespace gentity::replay {

struct Heading {
  int simulation = simulation_version;
  MapIdentity map;
  std::uint32_t seed = 1;
  Time frame_length = 50ms;
  Time start_time{};
  /// These two as they were when recording began. Later changes are inputs.
  std::vector<KeyValue> settings;
  std::vector<LuaMod> lua_mods;
  bool has_events = true;
  std::vector<KeyValue> notes;  ///< The driver's own, such as the command that made the file.

  void declare(Fields& fields);
};

}  // namespace gentity::replay
