#include "engine/collision/solids.hpp"

#include <algorithm>

#include "engine/collision/facets.hpp"
#include "engine/collision/tree_builder.hpp"

namespace gentity {
namespace {

// A trace stops `surface_gap` short of a solid, and rounding must not hide a solid that ties with the nearest.
constexpr float brush_padding = 0.1875F;
// Facets share planes that are only nearly equal, so their sides stray further from their bounds.
constexpr float facet_padding = 0.5F;
constexpr float thickest_sliver = 0.5F;

/// Appends the blocks of a solid whose sides are yet to be set, and returns its index.
std::uint32_t add_solid(std::vector<SideBlock>& blocks, const SideBlock& first) {
  const auto solid = static_cast<std::uint32_t>(blocks.size());
  blocks.push_back(first);
  blocks.resize(solid + (first.side_count + lane_count - 1) / lane_count);
  return solid;
}

void set_side(SideBlock* solid, std::uint32_t side, const BrushSide& value, bool reversed) {
  SideBlock& block = solid[side / lane_count];
  const unsigned lane = side % lane_count;
  for (int axis = 0; axis < 3; ++axis) block.normal[axis][lane] = value.plane.normal[axis];
  block.dist[lane] = value.plane.dist;
  block.surface_flags[lane] = value.surface_flags;
  if (reversed) block.reversed |= 1U << lane;
}

TreeItem add_brush(std::vector<SideBlock>& blocks, const Geometry& geometry, std::uint32_t source) {
  const Brush& brush = geometry.brushes[source];
  const std::uint32_t solid =
      add_solid(blocks, {.side_count = brush.sides.count, .contents = brush.contents, .source = source});
  for (std::uint32_t side = 0; side < brush.sides.count; ++side) {
    set_side(&blocks[solid], side, geometry.sides[brush.sides.first + side], false);
  }
  const Bounds bounds = brush_bounds(blocks[solid]);
  const Vec3 size = bounds.maxs - bounds.mins;
  blocks[solid].is_sliver = std::min({size.x, size.y, size.z}) < thickest_sliver;
  return {grown(bounds, brush_padding), brush.contents, solid};
}

TreeItem add_facet(std::vector<SideBlock>& blocks, const Patch& patch, const Facet& facet, std::uint32_t source) {
  const std::uint32_t solid = add_solid(
      blocks, {.is_facet = true, .side_count = facet.side_count, .contents = patch.contents, .source = source});
  for (std::uint32_t side = 0; side < facet.side_count; ++side) {
    set_side(&blocks[solid], side, {facet.sides[side].plane, patch.surface_flags}, facet.sides[side].reversed);
  }
  return {grown(facet.bounds, facet_padding), patch.contents, solid};
}

}  // namespace

MapSolids make_solids(const Geometry& geometry, GameKind game, const std::vector<bool>& in_world) {
  MapSolids solids;
  solids.blocks.reserve(geometry.brushes.size() + geometry.sides.size() / lane_count);
  std::vector<TreeItem> items;
  for (const BrushModel& model : geometry.models) {
    const auto is_wanted = [&](std::uint32_t source) { return !solids.trees.empty() || in_world[source]; };
    items.clear();
    for (std::uint32_t brush = model.brushes.first; brush < model.brushes.first + model.brushes.count; ++brush) {
      if (geometry.brushes[brush].contents == 0 || !is_wanted(brush)) continue;
      items.push_back(add_brush(solids.blocks, geometry, brush));
    }
    for (std::uint32_t index = model.patches.first; index < model.patches.first + model.patches.count; ++index) {
      const Patch& patch = geometry.patches[index];
      const auto source = static_cast<std::uint32_t>(geometry.brushes.size() + index);
      if (patch.contents == 0 || !is_wanted(source)) continue;
      for (const Facet& facet : make_facets(patch, game))
        items.push_back(add_facet(solids.blocks, patch, facet, source));
    }
    solids.trees.push_back(build_tree(items, solids.nodes));
  }
  return solids;
}

}  // namespace gentity
