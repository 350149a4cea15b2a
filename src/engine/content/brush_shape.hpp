// From the planes that a mapper drew to a brush that boxes collide with as they would in the compiled map.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "engine/content/geometry.hpp"

namespace gentity {

/// The plane through three points that run clockwise seen from its front, snapped to the axes and the grid if it is
/// very near them. Nothing if the points lie on a line.
std::optional<Plane> plane_through(const std::array<Vec3, 3>& points);

struct BrushShape {
  std::vector<BrushSide> sides;  ///< In the order that `Brush` requires, bevels included.
  Bounds bounds;
};

/// Drops repeated sides, moves the rest so that `origin` becomes zero, and adds bevels.
/// Nothing if the sides enclose no volume, or no finite one.
std::optional<BrushShape> shape_brush(const std::vector<BrushSide>& drawn, Vec3 origin = {});

/// The corners of the brush's face on one of its sides, clockwise seen from the front. A bevel has none, or no area.
std::vector<Vec3> face_corners(std::span<const BrushSide> sides, std::size_t side);

}  // namespace gentity
