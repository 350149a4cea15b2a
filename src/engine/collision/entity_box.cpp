#include "engine/collision/entity_box.hpp"

#include <algorithm>

#include "engine/collision/prepared_sweep.hpp"
#include "engine/collision/solids.hpp"

namespace gentity {
namespace {

/// The part of a move that lies behind all the sides seen so far.
struct ClipInterval {
  float entry = -1;
  float exit = 1;
  Plane entered;
  bool ends_outside = false;

  /// Takes the distances of the start and the end from a side. False if the move stays clear of it.
  bool clip(float a, float b, const Plane& side) {
    ends_outside |= b > 0;
    if (a > 0) {
      if (b >= std::min(a, surface_gap)) return false;
      if (const float time = std::max(0.0F, (a - surface_gap) / (a - b)); time > entry) {
        entry = time;
        entered = side;
      }
    } else if (b > 0) {
      exit = std::min(exit, (a + surface_gap) / (a - b));
    }
    return true;
  }
};

/// Of sides that tie the earliest decides, and their order is +x, -x, +y, -y, +z, -z.
template <int axis>
bool clip_axis(ClipInterval& interval, const PreparedSweep& probe, const Bounds& box) {
  Plane high{.dist = box.maxs[axis]};
  Plane low{.dist = -box.mins[axis]};
  high.normal[axis] = 1;
  low.normal[axis] = -1;
  const float above = high.dist + probe.half_size[axis];
  const float below = low.dist + probe.half_size[axis];
  return interval.clip(probe.start[axis] - above, probe.end[axis] - above, high) &&
         interval.clip(-probe.start[axis] - below, -probe.end[axis] - below, low);
}

}  // namespace

Trace trace_entity_box(const Sweep& sweep, const SharedState& state, Contents made_of, GameKind game) {
  Trace trace{.end = sweep.end};
  PreparedSweep probe = prepare_sweep(sweep);
  probe.start -= four_of(state.origin);
  probe.end -= four_of(state.origin);
  const bool stationary = probe.is_stationary();
  if ((made_of & sweep.mask) == 0 || !overlap(probe.swept_bounds(), grown(state.box, stationary ? 0 : surface_gap))) {
    return trace;
  }

  ClipInterval interval;
  const bool meets =
      stationary || (clip_axis<0>(interval, probe, state.box) && clip_axis<1>(interval, probe, state.box) &&
                     clip_axis<2>(interval, probe, state.box));
  if (!meets) return trace;
  if (interval.entry < 0) {
    trace.start_solid = true;
    if (interval.ends_outside) return trace;
    trace.all_solid = true;
    trace.fraction = 0;
    if (stationary || game != GameKind::et) trace.contents = made_of;
  } else if (interval.entry < interval.exit) {
    trace.fraction = interval.entry;
    trace.plane = interval.entered;
    trace.contents = made_of;
  }
  trace.end = point_at(sweep, trace.fraction);
  return trace;
}

}  // namespace gentity
