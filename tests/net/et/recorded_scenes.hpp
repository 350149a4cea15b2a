// The short scenes of one player that ET: Legacy's server recorded: commands, and the player state after each frame.
#pragma once

#include <nlohmann/json.hpp>

#include <functional>
#include <string>
#include <vector>

#include "net/et/states.hpp"

namespace gentity::net::et {

struct SceneFrame {
  int time = 0;
  std::vector<WireMove> moves;
  std::vector<int> draws;  ///< The random numbers that the weapon's handling drew.
  WirePlayer state;
};

struct RecordedScene {
  std::string name;  ///< "file/kind/map/scene"
  nlohmann::json header;
  WirePlayer start;
  std::vector<SceneFrame> frames;
};

/// Reads the scenes one at a time. `filter` is "FILE/TEXT": the start of the file's name, and any part of the rest of
/// the scene's name. Either may be empty.
void for_each_recorded_scene(const std::string& filter, const std::function<void(const RecordedScene&)>& visit);

}  // namespace gentity::net::et
