// What a search says about the script itself: faults that some order of deeds reaches, and lines that none does.
#pragma once

#include "tools/explore/context.hpp"

namespace gentity::explore {

/// Deeds that can affect some handlers, all of whose orders are tried.
struct SideSearch {
  plan::Slice slice;
  plan::Region region;
};

/// Searches towards every handler, the entities that it names, and the spawns. Slices that have the same deeds, or some
/// of another's, share a search.
std::vector<SideSearch> search_towards_handlers(Context& context);

/// By handler: whether an entity has its block.
std::vector<bool> handlers_in_use(const Context& context);

/// Reports the diagnostics that steps have caused and that the map does not cause by itself.
void report_script_faults(Context& context, const plan::PathTree& paths);

/// Reports handlers and actions that nothing reaches, and tests for values that an accumulator never has. It says so
/// only where one of the searches was complete.
void report_unreached(Context& context, std::span<const SideSearch> searches);

}  // namespace gentity::explore
