// Geometry built by hand for the collision tests.
#pragma once

#include <array>
#include <vector>

#include "engine/collision/world.hpp"

namespace gentity::test {

inline constexpr Bounds player_box{{-15, -15, -24}, {15, 15, 32}};

/// Brushes and patches go to the latest model, which at first is the world.
class Shapes {
 public:
  Shapes() { geometry.models.push_back({.bounds = grown({}, 1024)}); }

  /// `cuts` slice pieces off the box.
  Shapes& brush(const Bounds& box, Contents made_of = contents::solid, SurfaceFlags flags = 0,
                const std::vector<Plane>& cuts = {}) {
    const auto first = static_cast<std::uint32_t>(geometry.sides.size());
    for (int axis = 0; axis < 3; ++axis) {
      Vec3 normal;
      normal[axis] = 1;
      geometry.sides.push_back({{Vec3{} - normal, -box.mins[axis]}, flags});
      geometry.sides.push_back({{normal, box.maxs[axis]}, flags});
    }
    for (const Plane& cut : cuts) geometry.sides.push_back({cut, flags});
    geometry.brushes.push_back({{first, static_cast<std::uint32_t>(geometry.sides.size()) - first}, made_of});
    ++geometry.models.back().brushes.count;
    return *this;
  }

  /// Three rows of three control points: `curve`, swept along `sweep`.
  Shapes& patch(const std::array<Vec3, 3>& curve, Vec3 sweep, SurfaceFlags flags = 0) {
    Patch patch{.width = 3, .height = 3, .contents = contents::solid, .surface_flags = flags};
    for (const float share : {0.0F, 0.5F, 1.0F}) {
      for (const Vec3 point : curve) patch.points.push_back(point + sweep * share);
    }
    geometry.patches.push_back(patch);
    ++geometry.models.back().patches.count;
    return *this;
  }

  Shapes& model(const Bounds& bounds) {
    geometry.models.push_back({.bounds = bounds,
                               .brushes = {static_cast<std::uint32_t>(geometry.brushes.size())},
                               .patches = {static_cast<std::uint32_t>(geometry.patches.size())}});
    return *this;
  }

  /// A tree of one node, at x = 0. The east leaf is cluster and area 0, and the west one is 1.
  Shapes& halves(const std::vector<std::uint32_t>& east_brushes, const std::vector<std::uint32_t>& west_brushes) {
    BspTree& tree = geometry.tree;
    tree.nodes = {{.plane = {{1, 0, 0}, 0}, .children = {-1, -2}}};
    for (const auto* brushes : {&east_brushes, &west_brushes}) {
      const auto number = static_cast<std::int32_t>(tree.leaves.size());
      const IndexRange listed{static_cast<std::uint32_t>(tree.leaf_brushes.size()),
                              static_cast<std::uint32_t>(brushes->size())};
      tree.leaves.push_back({.cluster = number, .area = number, .brushes = listed});
      tree.leaf_brushes.insert(tree.leaf_brushes.end(), brushes->begin(), brushes->end());
    }
    return *this;
  }

  [[nodiscard]] CollisionWorld world(GameKind game = GameKind::arena) const { return {geometry, game}; }

  Geometry geometry;
};

inline constexpr Bounds floor_slab{{-512, -512, -16}, {512, 512, 0}};

}  // namespace gentity::test
