// Turns a curved patch into flat convex solids of no thickness, as the engine does.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/content/geometry.hpp"
#include "gentity/game_kind.hpp"

namespace gentity {

struct FacetSide {
  Plane plane;            ///< Faces outward.
  bool reversed = false;  ///< The engine stores it facing inward, so a point on it counts as outside.
};

struct Facet {
  static constexpr std::uint32_t max_sides = 28;

  std::array<FacetSide, max_sides> sides;  ///< The surface, its borders, its bevels, and last the surface's back.
  std::uint32_t side_count = 0;
  Bounds bounds;
};

std::vector<Facet> make_facets(const Patch& patch, GameKind game = GameKind::arena);

}  // namespace gentity
