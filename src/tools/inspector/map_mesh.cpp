#include "tools/inspector/map_mesh.hpp"

#include <algorithm>

#include "engine/collision/patch_mesh.hpp"
#include "engine/content/brush_shape.hpp"
#include "engine/content/limits.hpp"
#include "engine/core/text.hpp"
#include "engine/level/map_data.hpp"

namespace gentity::inspector {
namespace {

using Polygon = std::vector<Vec3>;

constexpr SurfaceFlags no_draw = 0x80;
/// How far in front of a face to look for open space, in map units.
constexpr float clearance = 1;
constexpr float least_area = 1;

float area_of(const Polygon& corners) {
  Vec3 sum;
  for (std::size_t i = 2; i < corners.size(); ++i) sum += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  return length(sum) / 2;
}

/// Points spread over a polygon: its middle, and on the way from there to each corner and edge.
Polygon samples_of(const Polygon& corners) {
  Vec3 middle;
  for (const Vec3 corner : corners) middle += corner * (1 / static_cast<float>(corners.size()));
  Polygon samples{middle};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    for (const Vec3 rim : {corners[i], (corners[i] + corners[(i + 1) % corners.size()]) * 0.5F}) {
      for (const float share : {0.5F, 0.97F}) samples.push_back(middle + (rim - middle) * share);
    }
  }
  return samples;
}

/// The parts in front of the plane, and behind it.
std::array<Polygon, 2> split(const Polygon& corners, const Plane& plane) {
  std::array<Polygon, 2> parts;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3 from = corners[i];
    const Vec3 to = corners[(i + 1) % corners.size()];
    const float from_height = dot(plane.normal, from) - plane.dist;
    const float to_height = dot(plane.normal, to) - plane.dist;
    parts.at(from_height > 0 ? 0 : 1).push_back(from);
    if ((from_height > 0) == (to_height > 0)) continue;
    for (Polygon& part : parts) part.push_back(from + (to - from) * (from_height / (from_height - to_height)));
  }
  return parts;
}

/// Distinguishes playable space from walls and from the void around the map.
class PlayableSpace {
 public:
  explicit PlayableSpace(const MapData& map)
      : world_(map.world()), tree_(map.content().geometry.tree), sealed_(is_sealed(map.entities())) {}

  /// Whether any of the polygon is inside the map. A `.map` source has no BSP tree, so there the test is whether the
  /// polygon faces anything.
  [[nodiscard]] bool contains(const Polygon& polygon, Vec3 normal) const {
    if (!tree_.nodes.empty()) return reaches_open_leaf(polygon, 0);
    return !sealed_ || std::ranges::any_of(samples_of(polygon), [&](Vec3 point) {
      return meets_a_wall(point, normal) && meets_a_wall(point, {0, 0, 1}) && meets_a_wall(point, {0, 0, -1});
    });
  }

  [[nodiscard]] bool is_buried(const Polygon& polygon) const {
    return std::ranges::all_of(samples_of(polygon), [&](Vec3 point) {
      const Contents found = world_.point_contents(point);
      return (found & contents::solid) != 0 && (found & contents::translucent) == 0;
    });
  }

 private:
  [[nodiscard]] bool meets_a_wall(Vec3 from, Vec3 direction) const {
    return world_.trace({.start = from, .end = from + direction * limits::coordinate}).fraction < 1;
  }

  /// Whether the map is closed. One with no roof has no void around it; a stray entity outside does not count as a
  /// leak.
  [[nodiscard]] bool is_sealed(const std::vector<MapEntity>& entities) const {
    int balance = 0;
    for (const MapEntity& entity : entities) {
      const std::string_view origin = value_of(entity, "origin");
      if (!origin.empty()) balance += meets_a_wall(leading_vector(origin), {0, 0, 1}) ? 1 : -1;
    }
    return balance > 0;
  }

  [[nodiscard]] bool reaches_open_leaf(const Polygon& polygon, std::int32_t node) const {
    if (area_of(polygon) < least_area) return false;
    if (node < 0) return tree_.leaves[-1 - node].cluster >= 0;
    const auto [front, back] = split(polygon, tree_.nodes[node].plane);
    return reaches_open_leaf(front, tree_.nodes[node].children[0]) ||
           reaches_open_leaf(back, tree_.nodes[node].children[1]);
  }

  const CollisionWorld& world_;
  const BspTree& tree_;
  bool sealed_;
};

/// `shared_flags` are those that every side has.
std::optional<MeshLayer> layer_of(Contents made_of, SurfaceFlags shared_flags) {
  if ((made_of & mask::liquid) != 0) return MeshLayer::liquid;
  if ((made_of & contents::solid) != 0) {
    const bool unseen = (made_of & contents::translucent) != 0 && (shared_flags & no_draw) != 0;
    return unseen ? MeshLayer::clip : MeshLayer::solid;
  }
  if ((made_of & contents::player_clip) != 0) return MeshLayer::clip;
  return std::nullopt;
}

class MeshBuilder {
 public:
  explicit MeshBuilder(const MapData& map) : geometry_(map.content().geometry), open_(map) {}

  MapMesh build() && {
    for (const MeshLayer layer : {MeshLayer::solid, MeshLayer::clip, MeshLayer::liquid}) add_piece(0, layer);
    for (int model = 1; model < std::ssize(geometry_.models); ++model) add_piece(model, MeshLayer::solid);
    return std::move(mesh_);
  }

 private:
  void add_piece(int number, MeshLayer layer) {
    const BrushModel& model = geometry_.models[number];
    const auto first = static_cast<std::uint32_t>(mesh_.indices.size());
    for (const Brush& brush : std::span(geometry_.brushes).subspan(model.brushes.first, model.brushes.count)) {
      if (number == 0) {
        add_world_brush(brush, layer);
      } else if ((brush.contents & contents::origin) == 0) {
        for (std::size_t i = 0; i < brush.sides.count; ++i) add_polygon(face_corners(sides_of(brush), i));
      }
    }
    for (const Patch& patch : std::span(geometry_.patches).subspan(model.patches.first, model.patches.count)) {
      const bool is_sky = (patch.surface_flags & surface::sky) != 0;
      if (number != 0 || (!is_sky && layer_of(patch.contents, patch.surface_flags) == layer)) add_patch(patch);
    }
    const auto count = static_cast<std::uint32_t>(mesh_.indices.size()) - first;
    if (count > 0) mesh_.pieces.push_back({number, layer, first, count});
  }

  [[nodiscard]] std::span<const BrushSide> sides_of(const Brush& brush) const {
    return std::span(geometry_.sides).subspan(brush.sides.first, brush.sides.count);
  }

  void add_world_brush(const Brush& brush, MeshLayer layer) {
    const std::span<const BrushSide> sides = sides_of(brush);
    if (std::ranges::any_of(sides, [](const BrushSide& side) { return (side.surface_flags & surface::sky) != 0; }))
      return;
    // A bevel's flags mean nothing, so only sides that have a face count.
    std::vector<Polygon> faces(sides.size());
    SurfaceFlags shared_flags = ~SurfaceFlags{};
    if (layer_of(brush.contents, shared_flags) != layer && layer_of(brush.contents, 0) != layer) return;
    for (std::size_t i = 0; i < sides.size(); ++i) {
      faces[i] = face_corners(sides, i);
      if (area_of(faces[i]) >= least_area) shared_flags &= sides[i].surface_flags;
    }
    if (layer_of(brush.contents, shared_flags) != layer) return;
    for (std::size_t i = 0; i < sides.size(); ++i) {
      if (is_exposed(faces[i], sides[i], layer)) add_polygon(faces[i]);
    }
  }

  /// Caulk is drawn where it lies open, since terrain and models collide as caulk.
  [[nodiscard]] bool is_exposed(Polygon face, const BrushSide& side, MeshLayer layer) const {
    if (area_of(face) < least_area || (layer == MeshLayer::liquid && side.plane.normal.z <= 0)) return false;
    for (Vec3& corner : face) corner += side.plane.normal * clearance;
    return open_.contains(face, side.plane.normal) && ((side.surface_flags & no_draw) == 0 || !open_.is_buried(face));
  }

  /// The corners run clockwise.
  void add_polygon(const Polygon& corners) {
    if (area_of(corners) < least_area) return;
    const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
    mesh_.vertices.insert(mesh_.vertices.end(), corners.begin(), corners.end());
    for (std::uint32_t i = 2; i < corners.size(); ++i) add_triangle(first, first + i, first + i - 1);
  }

  void add_patch(const Patch& patch) {
    const PatchMesh grid = make_mesh(patch);
    for (std::size_t y = 0; y < grid.rows.size(); ++y) {
      const auto row = static_cast<std::uint32_t>(mesh_.vertices.size());
      const auto width = static_cast<std::uint32_t>(grid.rows[y].size());
      mesh_.vertices.insert(mesh_.vertices.end(), grid.rows[y].begin(), grid.rows[y].end());
      for (std::uint32_t at = row + 1; y > 0 && at < row + width; ++at) {
        add_triangle(at - width - 1, at - width, at - 1);
        add_triangle(at - width, at, at - 1);
      }
    }
  }

  void add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    mesh_.indices.insert(mesh_.indices.end(), {a, b, c});
  }

  const Geometry& geometry_;
  PlayableSpace open_;
  MapMesh mesh_;
};

}  // namespace

std::string_view to_string(MeshLayer layer) {
  constexpr auto names = std::to_array<std::string_view>({"solid", "clip", "liquid"});
  return names.at(static_cast<std::size_t>(layer));
}

MapMesh make_map_mesh(const Map& map) { return MeshBuilder(map.data()).build(); }

}  // namespace gentity::inspector
