// Cuts a `peer record` of one client, with one command a frame, into moves that can be played alone.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/arena/player_move.hpp"

namespace gentity::test {

struct RecordedMove {
  PlayerState before;
  Command command;
  PlayerState after;  ///< Of its events, only the last two that this move raised are known.
  int water_level = 0;
  Contents water_type = 0;
};

struct RecordedMoves {
  arena::ArenaMoveOptions options;
  std::vector<RecordedMove> moves;
  int left_out = 0;
};

/// Holds everything that the move can have traced.
Bounds reach_of(const RecordedMove& move);

/// Leaves out the frames in which more than movement through the fixed world acted on the player: a scripted input,
/// damage or a pickup (the game logs both), a push or knockback, a teleport or respawn, a hook that catches or lets go,
/// or a solid or liquid entity within reach.
RecordedMoves read_recorded_moves(std::string_view recording);

/// The fields in which a played move differs from the recorded one; empty if none. Floats must be equal.
std::string differences(const RecordedMove& recorded, const PlayerState& played, const MoveResult& result);

}  // namespace gentity::test
