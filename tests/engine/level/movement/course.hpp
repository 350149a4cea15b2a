// A small world of blocks to move a player through.
#pragma once

#include <optional>
#include <vector>

#include "engine/collision/space.hpp"

namespace gentity::test {

struct Block {
  Bounds bounds;
  Contents contents = contents::solid;
  SurfaceFlags surface_flags = 0;
  std::optional<Plane> cut;  ///< Takes away what is in front of it, to make a ramp.
};

/// Its top is at height 0.
inline Block floor_block(SurfaceFlags surface_flags = 0) {
  return {.bounds = {{-8192, -8192, -64}, {8192, 8192, 0}}, .surface_flags = surface_flags};
}

/// From x = 100 onward.
inline Block ledge(float height) { return {{{100, -8192, 0}, {8192, 8192, height}}}; }

inline Block pool(float depth) { return {{{-8192, -8192, 0}, {8192, 8192, depth}}, contents::water}; }

/// The origin of a player who rests on the floor: traces stop an eighth of a unit short.
inline constexpr Vec3 on_the_floor{0, 0, 24.125F};

inline Geometry geometry_of(const std::vector<Block>& blocks) {
  Geometry geometry;
  BrushModel model;
  for (const Block& block : blocks) {
    const auto first = static_cast<std::uint32_t>(geometry.sides.size());
    for (int axis = 0; axis < 3; ++axis) {
      Vec3 normal;
      normal[axis] = 1;
      geometry.sides.push_back({{Vec3{} - normal, -block.bounds.mins[axis]}, block.surface_flags});
      geometry.sides.push_back({{normal, block.bounds.maxs[axis]}, block.surface_flags});
    }
    if (block.cut) geometry.sides.push_back({*block.cut, block.surface_flags});
    geometry.brushes.push_back({{first, block.cut ? 7U : 6U}, block.contents});
    model.bounds = merged(model.bounds, block.bounds);
    ++model.brushes.count;
  }
  geometry.models.push_back(model);
  return geometry;
}

struct Course {
  explicit Course(const std::vector<Block>& blocks) : geometry(geometry_of(blocks)) {}

  Geometry geometry;
  CollisionWorld world{geometry, GameKind::arena};
  CollisionSpace space{world};
};

}  // namespace gentity::test
