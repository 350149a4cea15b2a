// Chooses the script line that most likely causes a round to be lost. It is a guess from what ran, and no proof.
#pragma once

#include "tools/explore/context.hpp"

namespace gentity::explore {

struct Blame {
  int line = 0;        ///< 0 if no line has a part in it.
  std::string reason;  ///< A clause about the line; it may be empty.
};

/// For a step after which `team` can no longer win. `win` are the edges by which it could win before the step.
/// Only the lines of the slice are considered.
Blame blame_step(const Context& context, int edge, std::span<const int> win, Team team, const plan::Slice& slice);

/// For a round that no deeds win, from what has run in the search so far.
Blame blame_no_win(const Context& context, Team team);

struct GateBlame {
  int line = 0;  ///< The line that should have got the gate out of the way; 0 if the script never changes it.
  bool changes_in_play = false;  ///< Some deed makes the script change it, if not enough to open a way.
};

GateBlame blame_gate(const Context& context, Entity entity);

}  // namespace gentity::explore
