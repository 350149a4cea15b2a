// The coarse grid of points by which a curved patch collides. It is unrelated to the mesh that is drawn.
#pragma once

#include <vector>

#include "engine/content/geometry.hpp"

namespace gentity {

/// Points closer than this in every coordinate count as one, and a point this close to a plane lies on it.
inline constexpr float patch_tolerance = 0.1F;

struct PatchMesh {
  std::vector<std::vector<Vec3>> rows;  ///< Along the patch's height; each runs along its width.
  bool rows_wrap = false;               ///< The last row is the first again.
  bool columns_wrap = false;
};

/// The mesh has no rows if the control points are not a grid that is odd, and at least 3, each way.
PatchMesh make_mesh(const Patch& patch);

}  // namespace gentity
