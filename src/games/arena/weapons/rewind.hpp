// Lag compensation: an instant shot meets the other players where its shooter saw them.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

void declare_rewinding(Registry& registry);

/// While it exists, everyone but the shooter stands where they stood at `time`. With the setting off it does nothing.
class Rewind {
 public:
  Rewind(Level& level, Entity shooter, Time time);
  ~Rewind();
  Rewind(const Rewind&) = delete;
  Rewind& operator=(const Rewind&) = delete;

 private:
  struct RewoundPlayer {
    Entity player;
    Vec3 origin;
    Bounds box;
    Vec3 past_origin;
    Bounds past_box;
  };

  Level& level_;
  std::vector<RewoundPlayer> moved_;
};

}  // namespace gentity::arena
