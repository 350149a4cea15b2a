// Nearly equal planes are shared within a patch, and sharing decides which cells count as flat. So the order in which
// planes are made is part of the result.
#include "engine/collision/facets.hpp"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <span>

#include "engine/collision/patch_mesh.hpp"
#include "engine/collision/rough_normal.hpp"

namespace gentity {
namespace {

using Polygon = std::vector<Vec3>;
/// An index into the patch's planes; none for a degenerate triangle or edge.
using PlaneId = std::optional<std::size_t>;

constexpr float world_extent = 65535;
constexpr float normal_tolerance = 0.0001F;
constexpr float dist_tolerance = 0.02F;
constexpr float shortest_edge = 0.5F;
constexpr float edge_lift = 4;
constexpr std::size_t max_shared_planes = 4096;
constexpr std::array<Vec3, 6> axis_directions{{{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}};

float distance(const Plane& plane, Vec3 point) { return dot(plane.normal, point) - plane.dist; }

Plane opposite(const Plane& plane) { return {-plane.normal, -plane.dist}; }

bool nearly_equal(const Plane& a, const Plane& b) {
  const Vec3 gap = abs(a.normal - b.normal);
  return gap.x < normal_tolerance && gap.y < normal_tolerance && gap.z < normal_tolerance &&
         std::fabs(a.dist - b.dist) < dist_tolerance;
}

bool equal_either_way(const Plane& a, const Plane& b) {
  return std::fabs(std::fabs(a.dist) - std::fabs(b.dist)) < dist_tolerance &&
         (nearly_equal(a, b) || nearly_equal(a, opposite(b)));
}

struct SidesOfPoints {
  bool front = false;
  bool back = false;
};

SidesOfPoints reach_of(std::span<const Vec3> points, const Plane& plane) {
  SidesOfPoints reach;
  for (const Vec3 point : points) {
    reach.front |= distance(plane, point) > patch_tolerance;
    reach.back |= distance(plane, point) < -patch_tolerance;
  }
  return reach;
}

using Normalize = Vec3 (*)(Vec3);

/// A square in the plane, as large as the world. Its size puts rounding errors into the bevels, as in the engine.
Polygon huge_square(const Plane& plane, Normalize normalize) {
  const Vec3 size = abs(plane.normal);
  const Vec3 upward = size.z > size.x && size.z > size.y ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
  const Vec3 unit_up = normalize(upward - plane.normal * dot(upward, plane.normal));
  const Vec3 up = unit_up * world_extent;
  const Vec3 right = cross(unit_up, plane.normal) * world_extent;
  const Vec3 middle = plane.normal * plane.dist;
  return {middle - right + up, middle + right + up, middle + right - up, middle - right - up};
}

Vec3 crossing(Vec3 from, Vec3 to, const Plane& plane) {
  Vec3 point = from + (to - from) * (distance(plane, from) / (distance(plane, from) - distance(plane, to)));
  for (int axis = 0; axis < 3; ++axis) {
    if (std::fabs(plane.normal[axis]) == 1) point[axis] = plane.normal[axis] * plane.dist;
  }
  return point;
}

Polygon part_behind(const Polygon& polygon, const Plane& plane) {
  Polygon part;
  if (!reach_of(polygon, plane).back) return part;
  part.reserve(polygon.size() + 1);
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec3 next = polygon[(i + 1) % polygon.size()];
    const float here = distance(plane, polygon[i]);
    const float there = distance(plane, next);
    if (here <= patch_tolerance) part.push_back(polygon[i]);
    if (std::min(here, there) < -patch_tolerance && std::max(here, there) > patch_tolerance) {
      part.push_back(crossing(polygon[i], next, plane));
    }
  }
  return part;
}

Bounds bounds_of(const Polygon& polygon) {
  Bounds bounds{polygon.front(), polygon.front()};
  for (const Vec3 point : polygon) bounds = merged(bounds, {point, point});
  return bounds;
}

/// False when the borders have left part of the huge square uncut.
bool fits_the_world(const Bounds& bounds) {
  for (int axis = 0; axis < 3; ++axis) {
    const bool fits = bounds.maxs[axis] - bounds.mins[axis] <= world_extent && bounds.mins[axis] < world_extent &&
                      bounds.maxs[axis] > -world_extent;
    if (!fits) return false;
  }
  return true;
}

class FacetMaker {
 public:
  FacetMaker(const PatchMesh& mesh, Normalize normalize)
      : mesh_(mesh), normalize_(normalize), rows_(mesh.rows.size() - 1), columns_(mesh.rows.front().size() - 1) {}

  std::vector<Facet> make() && {
    for (std::size_t i = 0; i < rows_; ++i) {
      for (std::size_t j = 0; j < columns_; ++j) {
        const auto [a, b, c, d] = corners(i, j);
        cells_.push_back({plane_through(a, b, c), plane_through(c, d, a)});
      }
    }
    facets_.reserve(2 * cells_.size());
    for (std::size_t i = 0; i < rows_; ++i) {
      for (std::size_t j = 0; j < columns_; ++j) add_cell(i, j);
    }
    return std::move(facets_);
  }

 private:
  /// A cell with corners a, b, c, d is the triangles abc and cda.
  struct Cell {
    PlaneId abc;
    PlaneId cda;
  };

  [[nodiscard]] std::array<Vec3, 4> corners(std::size_t i, std::size_t j) const {
    return {mesh_.rows[i][j], mesh_.rows[i + 1][j], mesh_.rows[i + 1][j + 1], mesh_.rows[i][j + 1]};
  }

  /// The indices may be one beyond the mesh, either way.
  [[nodiscard]] Cell cell_at(std::size_t i, std::size_t j) const {
    if ((i >= rows_ && !mesh_.rows_wrap) || (j >= columns_ && !mesh_.columns_wrap)) return {};
    return cells_[(i + rows_) % rows_ * columns_ + (j + columns_) % columns_];
  }

  [[nodiscard]] std::span<const Plane> shared_planes() const {
    return std::span(planes_).first(std::min(planes_.size(), max_shared_planes));
  }

  PlaneId plane_through(Vec3 p, Vec3 q, Vec3 s) {
    const Vec3 normal = normalize_(cross(s - p, q - p));
    if (!(dot(normal, normal) > 0)) return {};
    for (const Plane& plane : shared_planes()) {
      const auto holds = [&](Vec3 point) { return std::fabs(distance(plane, point)) <= patch_tolerance; };
      if (holds(p) && holds(q) && holds(s) && dot(normal, plane.normal) >= 0) return &plane - planes_.data();
    }
    planes_.push_back({normal, dot(p, normal)});
    return planes_.size() - 1;
  }

  /// The plane that stands upright on a triangle along its edge from p to q.
  PlaneId edge_plane(PlaneId triangle, Vec3 p, Vec3 q, Vec3 lifted) {
    if (!triangle) return {};
    return plane_through(p, q, lifted + planes_[*triangle].normal * edge_lift);
  }

  void add_cell(std::size_t i, std::size_t j) {
    const auto [a, b, c, d] = corners(i, j);
    const auto [abc, cda] = cell_at(i, j);
    const auto border = [&](PlaneId own, PlaneId other, PlaneId neighbor, Vec3 p, Vec3 q, Vec3 lifted) {
      return neighbor && neighbor != own ? neighbor : edge_plane(own ? own : other, p, q, lifted);
    };
    const PlaneId ab = border(abc, cda, cell_at(i, j - 1).cda, a, b, a);
    const PlaneId cd = border(cda, abc, cell_at(i, j + 1).abc, c, d, d);
    const PlaneId da = border(cda, abc, cell_at(i - 1, j).abc, d, a, a);
    const PlaneId bc = border(abc, cda, cell_at(i + 1, j).cda, b, c, b);

    if (abc == cda) {
      add_facet(abc, {ab, bc, cd, da}, {a, b, c, d});
      return;
    }
    add_facet(abc, {ab, bc, cda ? cda : cd ? cd : edge_plane(abc, c, a, c)}, {a, b, c});
    add_facet(cda, {cd, da, abc ? abc : ab ? ab : edge_plane(cda, a, c, a)}, {c, d, a});
  }

  void add_facet(PlaneId surface, std::initializer_list<PlaneId> borders, std::initializer_list<Vec3> points) {
    if (!surface) return;
    Facet facet;
    facet.sides[facet.side_count++] = {planes_[*surface]};
    Polygon polygon = huge_square(planes_[*surface], normalize_);
    for (const PlaneId border : borders) {
      if (!border) return;
      const Plane& plane = planes_[*border];
      const SidesOfPoints reach = reach_of(points, plane);
      if (!reach.front && !reach.back) return;
      const FacetSide side = reach.back ? FacetSide{plane} : FacetSide{opposite(plane), true};
      facet.sides[facet.side_count++] = side;
      polygon = part_behind(polygon, side.plane);
      if (polygon.empty()) return;
    }
    facet.bounds = bounds_of(polygon);
    if (!fits_the_world(facet.bounds)) return;

    add_axial_bevels(facet);
    for (std::size_t i = 0; i < polygon.size(); ++i) add_edge_bevels(facet, polygon, i);
    facet.sides[facet.side_count++] = {opposite(facet.sides[0].plane), true};
    facets_.push_back(facet);
  }

  void add_axial_bevels(Facet& facet) {
    for (const Vec3 direction : axis_directions) {
      add_bevel(facet, {direction, std::max(dot(direction, facet.bounds.mins), dot(direction, facet.bounds.maxs))});
    }
  }

  void add_edge_bevels(Facet& facet, const Polygon& polygon, std::size_t vertex) {
    const Vec3 edge = polygon[vertex] - polygon[(vertex + 1) % polygon.size()];
    if (length(edge) < shortest_edge) return;
    const Vec3 along = normalize_(edge);
    for (int axis = 0; axis < 3; ++axis) {
      if (std::fabs(std::fabs(along[axis]) - 1) < normal_tolerance) return;
    }
    for (const Vec3 direction : axis_directions) {
      const Vec3 across = cross(along, direction);
      if (length(across) < shortest_edge) continue;
      const Vec3 normal = normalize_(across);
      const Plane bevel{normal, dot(polygon[vertex], normal)};
      if (const SidesOfPoints reach = reach_of(polygon, bevel); reach.back && !reach.front) add_bevel(facet, bevel);
    }
  }

  void add_bevel(Facet& facet, const Plane& bevel) {
    if (facet.side_count + 1 == Facet::max_sides) return;
    for (std::uint32_t side = 0; side < facet.side_count; ++side) {
      if (equal_either_way(facet.sides[side].plane, bevel)) return;
    }
    facet.sides[facet.side_count++] = shared_side(bevel);
  }

  FacetSide shared_side(const Plane& wanted) {
    for (const Plane& plane : shared_planes()) {
      if (!equal_either_way(plane, wanted)) continue;
      return nearly_equal(plane, wanted) ? FacetSide{plane} : FacetSide{opposite(plane), true};
    }
    planes_.push_back(wanted);
    return {wanted};
  }

  const PatchMesh& mesh_;
  Normalize normalize_;
  std::size_t rows_;  ///< How many rows of cells there are.
  std::size_t columns_;
  std::vector<Plane> planes_;
  std::vector<Cell> cells_;
  std::vector<Facet> facets_;
};

}  // namespace

std::vector<Facet> make_facets(const Patch& patch, GameKind game) {
  const PatchMesh mesh = make_mesh(patch);
  if (mesh.rows.empty()) return {};
  return FacetMaker(mesh, game == GameKind::arena ? roughly_normalized : normalized).make();
}

}  // namespace gentity
