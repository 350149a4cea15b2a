// The form in which brushes and patch facets are searched: convex solids, eight planes at a time, under a tree.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/content/geometry.hpp"
#include "gentity/game_kind.hpp"

namespace gentity {

/// How far from a surface a trace stops.
inline constexpr float surface_gap = 0.125F;

inline constexpr unsigned lane_count = 8;
template <class Value>
using Lanes = std::array<Value, lane_count>;

/// A brush begins with this many sides, which are its bounds: -x, +x, -y, +y, -z, +z.
inline constexpr unsigned axial_sides = 6;

/// Eight sides of a solid. A solid is a run of blocks, and is known by the index of the first.
struct alignas(64) SideBlock {
  std::array<Lanes<float>, 3> normal{};
  Lanes<float> dist{1, 1, 1, 1, 1, 1, 1, 1};  ///< A spare lane has every point behind it.
  Lanes<SurfaceFlags> surface_flags{};
  std::uint8_t reversed = 0;  ///< A bit for each side of a facet that has points on the plane count as outside.

  // These describe the whole solid, and are set in its first block.
  bool is_facet = false;  ///< Then the first side is the surface and the last is its back.
  /// Marks a brush so thin that the map compiler may have left it out of leaves it reaches into, where the engine then
  /// passes through it. A contact with one counts only if the engine's walk comes to it.
  bool is_sliver = false;
  std::uint32_t side_count = 0;
  Contents contents = 0;
  std::uint32_t source = 0;  ///< The number of its brush, or that of its patch plus the number of brushes.
};

/// Eight children, each a node or a solid. Spare lanes come last and have no contents, so no search enters them.
struct alignas(64) TreeNode {
  static constexpr std::uint32_t solid_bit = 0x80000000;

  std::array<Lanes<float>, 3> mins{};
  std::array<Lanes<float>, 3> maxs{};
  Lanes<Contents> contents{};  ///< The contents of everything below each child.
  Lanes<std::uint32_t> children{};

  void set(unsigned lane, const Bounds& box, Contents made_of, std::uint32_t child) {
    for (int axis = 0; axis < 3; ++axis) {
      mins[axis][lane] = box.mins[axis];
      maxs[axis][lane] = box.maxs[axis];
    }
    contents[lane] = made_of;
    children[lane] = child;
  }
};

/// No path from a root passes more nodes than this.
inline constexpr unsigned max_tree_depth = 64;

/// The solids of a whole map, with one tree for each model.
struct MapSolids {
  struct Tree {
    std::uint32_t root = 0;
    Contents contents = 0;
  };

  std::vector<SideBlock> blocks;
  std::vector<TreeNode> nodes;
  std::vector<Tree> trees;
};

/// `in_world` tells, by `SideBlock::source`, which brushes and patches of model 0 to take.
MapSolids make_solids(const Geometry& geometry, GameKind game, const std::vector<bool>& in_world);

inline Plane plane_of(const SideBlock* solid, std::uint32_t side) {
  const SideBlock& block = solid[side / lane_count];
  const unsigned lane = side % lane_count;
  return {{block.normal[0][lane], block.normal[1][lane], block.normal[2][lane]}, block.dist[lane]};
}

inline SurfaceFlags surface_flags_of(const SideBlock* solid, std::uint32_t side) {
  return solid[side / lane_count].surface_flags[side % lane_count];
}

inline Bounds brush_bounds(const SideBlock& brush) {
  return {{-brush.dist[0], -brush.dist[2], -brush.dist[4]}, {brush.dist[1], brush.dist[3], brush.dist[5]}};
}

}  // namespace gentity
