// The parts of a map that collide, whether it came from a compiled file or from a source. The readers guarantee that
// every index is in range, every number is finite and the tree has no cycle.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "gentity/trace.hpp"

namespace gentity {

/// A run of entries in another list.
struct IndexRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

struct BrushSide {
  Plane plane;
  SurfaceFlags surface_flags = 0;
};

/// A convex volume. It has at least six sides, and sides 0 to 5 face -x, +x, -y, +y, -z, +z.
struct Brush {
  IndexRange sides;
  Contents contents = 0;
};

/// A grid of quadratic Bezier control points; the one at column x and row y is `points[y * width + x]`.
struct Patch {
  int width = 0;
  int height = 0;
  std::vector<Vec3> points;
  Contents contents = 0;
  SurfaceFlags surface_flags = 0;
};

/// Model 0 is the world, and an entity's `*N` is model N.
struct BrushModel {
  Bounds bounds;  ///< As drawn; the engine grows them by 1.
  IndexRange brushes;
  IndexRange patches;
};

struct BspNode {
  Plane plane;
  std::array<std::int32_t, 2> children{};  ///< Front, back. A negative child c is leaf `-1 - c`.
};

struct BspLeaf {
  std::int32_t cluster = -1;
  std::int32_t area = -1;
  IndexRange brushes;  ///< In `BspTree::leaf_brushes`.
  IndexRange patches;  ///< In `BspTree::leaf_patches`.
};

/// Empty for a map source, which counts as one cluster and one area.
struct BspTree {
  std::vector<BspNode> nodes;
  std::vector<BspLeaf> leaves;
  std::vector<std::uint32_t> leaf_brushes;
  std::vector<std::uint32_t> leaf_patches;
  std::uint32_t cluster_bytes = 0;       ///< The length of a row of `visibility`.
  std::vector<std::uint8_t> visibility;  ///< A row of bits per cluster; empty if everything is visible.
};

struct Geometry {
  std::vector<BrushSide> sides;
  std::vector<Brush> brushes;
  std::vector<Patch> patches;
  std::vector<BrushModel> models;  ///< Never empty.
  BspTree tree;
};

}  // namespace gentity
