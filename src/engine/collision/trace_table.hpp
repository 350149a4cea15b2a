// Collision queries and their answers as tab-separated text, for comparing with other engines.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/collision/world.hpp"

namespace gentity {

struct TraceQuery {
  std::string kind;  ///< Any label.
  Sweep sweep;
};

/// Each line has a kind, a start, an end, a box's mins and maxs, and a mask; further columns are ignored, as are the
/// header, blank lines and those that start with `#`. Throws `InputError`, which names `file` and the line.
std::vector<TraceQuery> read_trace_queries(std::string_view text, std::string_view file);

/// Returns a table: a header, then each query with its trace, the contents at its start, and whether the start can see
/// the end with every area portal closed and with portals ignored (-1 if either is outside the map). EightFloats read
/// back exactly.
std::string answer_trace_queries(const CollisionWorld& world, std::span<const TraceQuery> queries);

/// Mean nanoseconds of this thread's CPU time per trace, in the fastest pass; 0 if there is nothing to time.
double time_trace_queries(const CollisionWorld& world, std::span<const TraceQuery> queries, int passes);

}  // namespace gentity
