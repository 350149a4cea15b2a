// Gets bots past each other at ladders and doors, where each would wait for the other to move.
#pragma once

#include "bots/brain.hpp"

namespace gentity::bots {

/// By client: when a bot was last held up by another player.
using Jams = std::array<std::optional<Time>, max_clients>;

class Traffic {
 public:
  /// The point to walk straight at instead of following the route, if there is one. It is the bot's own origin while
  /// the bot waits for another to pass. Call it in each frame, with what the bot is about to do.
  std::optional<Vec3> detour(const Turn& turn, Activity activity, Jams& jams);

 private:
  void step_away(const Turn& turn, Vec3 direction, Time wait);

  Vec3 anchor_;
  Time anchored_at_{};
  Vec3 aside_;
  Time walks_until_{};
  Time waits_until_{};
};

}  // namespace gentity::bots
