// The deeds after which a team can no longer win.
#pragma once

#include "tools/explore/wins.hpp"

namespace gentity::explore {

/// Judges these steps for each team that has a win by deeds, and reports those that lead from a state in which it can
/// win to one in which it cannot. Steps with the same line to blame are reported once. `slice` holds all that
/// can affect the win or the gates that it opens.
void report_dead_ends(Context& context, const WinSearch& search, const plan::Slice& slice, std::span<const int> edges);

/// The same for states from which the script still allows a win, but no way on foot leads to it.
void report_dead_ends_on_foot(Context& context, const WinSearch& search, const plan::Region& main);

}  // namespace gentity::explore
