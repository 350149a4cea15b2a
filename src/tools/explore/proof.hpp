// Has real players replay cases, by running their tests on foot.
#pragma once

#include "tools/explore/context.hpp"

namespace gentity::explore {

struct ProofRequest {
  std::string name;
  std::string title;
  Case shown;
  Diagnostic finding;  ///< Unused for a win.
};

struct Proof {
  Walkthrough walkthrough;
  bool on_foot = false;  ///< Every deed of the path has a way.
  Time least_time{};
};

/// Returns a proof for each request, in order. Without `ExploreOptions::replays` the tests are only written.
std::vector<Proof> prove(Context& context, std::span<const ProofRequest> requests);

}  // namespace gentity::explore
