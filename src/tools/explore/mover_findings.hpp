// Movers that a script leaves half way, or with nothing to work them.
#pragma once

#include "tools/explore/context.hpp"

namespace gentity::explore {

void report_mover_faults(Context& context, const plan::PathTree& paths);

}  // namespace gentity::explore
