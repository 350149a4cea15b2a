// A few paces over the ground, found with traces alone. It is what the real movement does where nothing is unusual.
#pragma once

#include "gentity/trace.hpp"
#include "nav/geometry.hpp"

namespace gentity::nav {

struct Stride {
  enum class End : std::uint8_t { arrived, wall, gap };

  End end = End::arrived;
  Vec3 origin;  ///< The last place with a floor.
  Entity floor;
  Trace wall;
};

/// Walks a box in a straight line toward `to`, whose height is ignored, up and down steps and slopes. `sweep(a, b)`
/// traces the box.
Stride stride(Vec3 from, Vec3 to, const auto& sweep) {
  const auto is_floor = [](const Trace& hit) {
    return !hit.start_solid && hit.fraction < 1 && hit.plane.normal.z >= least_walkable_normal;
  };
  const Vec3 way = flat(to - from);
  const float distance = length(way);

  // Most strides are clear at the height of a step, and end within a step of where they began.
  constexpr float widest_harmless_gap = 34;
  const Vec3 raised = from + up(step_height);
  const Trace across = sweep(raised, raised + way);
  if (across.fraction == 1 && !across.start_solid && distance < 2 * widest_harmless_gap) {
    const Trace floor = sweep(across.end, across.end - up(2 * step_height));
    const Vec3 middle = raised + way * 0.5F;
    if (is_floor(floor) && (distance < widest_harmless_gap || is_floor(sweep(middle, middle - up(2 * step_height))))) {
      return {.origin = floor.end, .floor = floor.entity};
    }
  }

  Stride result{.origin = from};
  const int paces = std::max(to_int(std::ceil(std::min(distance, 4096.0F) / 16.5F)), 1);
  for (int pace = 1; pace <= paces && result.end == Stride::End::arrived; ++pace) {
    const Vec3 top = sweep(result.origin, result.origin + up(step_height)).end;
    Vec3 next = from + way * (static_cast<float>(pace) / static_cast<float>(paces));
    next.z = top.z;
    Trace forward = sweep(top, next);
    if (forward.fraction < 1) {
      // Under a lintel there is no room to step up.
      const Trace low = sweep(result.origin, {next.x, next.y, result.origin.z});
      if (low.fraction > forward.fraction) forward = low;
    }
    const Trace floor = sweep(forward.end, {forward.end.x, forward.end.y, result.origin.z - step_height - 1});
    if (forward.fraction < 1) {
      result.end = Stride::End::wall;
      result.wall = forward;
    }
    if (is_floor(floor)) {
      result.origin = floor.end;
      result.floor = floor.entity;
    } else if (floor.fraction < 1 && floor.end.z > result.origin.z) {
      result.end = Stride::End::wall;
      result.wall = floor;
    } else {
      result.end = Stride::End::gap;
    }
  }
  return result;
}

}  // namespace gentity::nav
