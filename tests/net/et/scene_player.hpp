// Plays a recorded scene in a fresh level, as its recorder did.
#pragma once

#include <map>

#include "gentity/map.hpp"
#include "net/et/recorded_scenes.hpp"
#include "support/net/legacy_states.hpp"

namespace gentity::net::et {

/// The maps of the recordings, with the scripts that the mod has for some. Each is loaded once.
class SceneMaps {
 public:
  const Map& named(const std::string& name);

 private:
  std::map<std::string, Map> maps_;
};

/// Positions may be 0.1 units off, and other floats 0.01. All other fields must be equal.
std::vector<test::FieldDifference> scene_differences(const WirePlayer& recorded, const WirePlayer& ours);

/// Plays the scene through a level and `translate_player`. Returns a line for each of the first `most` frames that
/// differ from the recording in any field.
std::vector<std::string> play_scene(const Map& map, const RecordedScene& scene, std::size_t most = 1);

}  // namespace gentity::net::et
