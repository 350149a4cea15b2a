// The air strike, as a chain of thinks on the smoke canister that marks it. Times are from the throw, for one pass:
//
//   2500  check --refused--> 3500 the canister explodes
//           | accepted
//   4000  call --no sky--> the pilot aborts
//           | open sky
//   5000  ten bombs, 100 ms apart
//
// A canister that got as far as the call explodes at about 5950, bombs or no bombs.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

void declare_air_strikes(Registry& registry);

/// Makes a thrown missile ask for a strike after `delay`, whether or not it has landed by then.
void request_air_strike(Level& level, Entity canister, Time delay);

}  // namespace gentity::et
