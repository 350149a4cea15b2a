// A map's objectives: the list for people, those that no route reaches, and those that can be skipped.
#pragma once

#include "tools/explore/wins.hpp"

namespace gentity::explore {

/// The objectives that are in play in some state of the graph.
std::vector<Objective> list_objectives(const Context& context, const WinSearch& search);

/// Reports the objectives that their team has no way to, whatever either team does.
void report_unreachable_objectives(Context& context);

/// Reports the main objectives that the shortest win on foot leaves out, and the obstacles that vehicles drive through.
void report_skippable_objectives(Context& context, const WinSearch& search, const plan::PathTree& paths);

}  // namespace gentity::explore
