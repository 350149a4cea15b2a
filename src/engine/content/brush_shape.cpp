#include "engine/content/brush_shape.hpp"

#include <algorithm>
#include <limits>

#include "engine/content/limits.hpp"

namespace gentity {
namespace {

// The map compiler's tolerances. Distances are in map units.
constexpr double same_normal = 0.00001;
constexpr double same_distance = 0.01;
constexpr double bevel_slack = 0.1;
constexpr double shortest_bevelled_edge = 0.5;
constexpr double least_bevel_sine = 0.5;  // The sine of the angle between the edge and the axis.
constexpr int axial_sides = 6;

/// Corners are found by cutting down a square as large as the world, which floats are too coarse for.
using Point = std::array<double, 3>;
using Face = std::vector<Point>;

Point precise(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 rounded(const Point& p) { return {static_cast<float>(p[0]), static_cast<float>(p[1]), static_cast<float>(p[2])}; }
Point operator+(const Point& a, const Point& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
Point operator-(const Point& a, const Point& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
Point operator*(const Point& p, double scale) { return {p[0] * scale, p[1] * scale, p[2] * scale}; }
double dot(const Point& a, const Point& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
double length(const Point& p) { return std::sqrt(dot(p, p)); }

Point cross(const Point& a, const Point& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Point axis_direction(int axis, double sign) {
  Point direction{};
  direction[axis] = sign;
  return direction;
}

double height_over(const Plane& plane, const Point& point) { return dot(precise(plane.normal), point) - plane.dist; }

Point snapped_to_axis(const Point& unit) {
  for (int axis = 0; axis < 3; ++axis) {
    const double aside = std::max(std::fabs(unit[(axis + 1) % 3]), std::fabs(unit[(axis + 2) % 3]));
    if (aside < same_normal) return axis_direction(axis, unit[axis] < 0 ? -1 : 1);
  }
  return unit;
}

bool is_axial(const Point& unit) { return std::ranges::count(unit, 0.0) == 2; }

Plane snapped_plane(const Point& unit_normal, const Point& through) {
  const Point normal = snapped_to_axis(unit_normal);
  const double dist = dot(normal, through);
  const double whole = std::round(dist);
  return {rounded(normal), static_cast<float>(std::fabs(dist - whole) < same_distance ? whole : dist)};
}

bool same_plane(const Plane& a, const Plane& b) {
  const Vec3 turn = abs(a.normal - b.normal);
  return std::max({turn.x, turn.y, turn.z}) < same_normal && std::fabs(a.dist - b.dist) < same_distance;
}

bool has_plane(const std::vector<BrushSide>& sides, const Plane& plane) {
  return std::ranges::any_of(sides, [&](const BrushSide& side) { return same_plane(side.plane, plane); });
}

/// A square in the plane that reaches well past the limits of the world.
Face whole_plane(const Plane& plane) {
  constexpr double reach = 4.0 * limits::coordinate;
  const Point normal = precise(plane.normal);
  const bool level = std::fabs(normal[2]) > std::max(std::fabs(normal[0]), std::fabs(normal[1]));
  const Point across = cross(axis_direction(level ? 0 : 2, 1), normal);
  const Point right = across * (reach / length(across));
  const Point up = cross(normal, right);
  const Point middle = normal * (plane.dist / dot(normal, normal));
  return {middle - right + up, middle + right + up, middle + right - up, middle - right - up};
}

/// Keeps the part of a face that lies behind the plane.
void cut(Face& face, const Plane& plane) {
  constexpr double on_plane = 1e-6;
  if (std::ranges::none_of(face, [&](const Point& p) { return height_over(plane, p) > on_plane; })) return;
  Face kept;
  for (std::size_t i = 0; i < face.size(); ++i) {
    const Point& from = face[i];
    const Point& to = face[(i + 1) % face.size()];
    const double from_height = height_over(plane, from);
    const double to_height = height_over(plane, to);
    if (from_height <= on_plane) kept.push_back(from);
    if (std::min(from_height, to_height) < -on_plane && std::max(from_height, to_height) > on_plane) {
      kept.push_back(from + (to - from) * (from_height / (from_height - to_height)));
    }
  }
  if (kept.size() < 3) kept.clear();
  face = std::move(kept);
}

Face face_on(std::span<const BrushSide> sides, const BrushSide& side) {
  Face face = whole_plane(side.plane);
  for (const BrushSide& other : sides) {
    if (&other != &side) cut(face, other.plane);
  }
  return face;
}

class BrushShaper {
 public:
  /// The face of a side that never touches the brush is empty. The side is kept all the same, as in a compiled map.
  explicit BrushShaper(std::vector<BrushSide> sides) : sides_(std::move(sides)) {
    for (const BrushSide& side : sides_) faces_.push_back(face_on(sides_, side));
  }

  std::optional<BrushShape> shape() && {
    const std::optional<Bounds> bounds = finite_bounds();
    if (!bounds) return {};
    add_axial_bevels(*bounds);
    for (std::size_t side = axial_sides; side < faces_.size(); ++side) {
      const Face& face = faces_[side];
      for (std::size_t i = 0; i < face.size(); ++i) add_edge_bevels(face[i], face[(i + 1) % face.size()]);
    }
    return BrushShape{std::move(sides_), *bounds};
  }

 private:
  [[nodiscard]] std::optional<Bounds> finite_bounds() const {
    constexpr float far = std::numeric_limits<float>::max();
    Bounds bounds{{far, far, far}, {-far, -far, -far}};
    for (const Face& face : faces_) {
      for (const Point& corner : face) bounds = merged(bounds, {rounded(corner), rounded(corner)});
    }
    for (int axis = 0; axis < 3; ++axis) {
      const bool within = bounds.mins[axis] >= -limits::coordinate && bounds.maxs[axis] <= limits::coordinate;
      if (!within || bounds.mins[axis] >= bounds.maxs[axis]) return {};
    }
    return bounds;
  }

  /// The index of the innermost side with this normal; the number of sides if there is none.
  [[nodiscard]] std::size_t innermost_side_facing(Vec3 normal) const {
    std::size_t found = sides_.size();
    for (std::size_t i = 0; i < sides_.size(); ++i) {
      const Plane& plane = sides_[i].plane;
      if (plane.normal == normal && (found == sides_.size() || plane.dist < sides_[found].plane.dist)) found = i;
    }
    return found;
  }

  void add_axial_bevels(const Bounds& bounds) {
    for (int place = 0; place < axial_sides; ++place) {
      const int axis = place / 2;
      const bool upper = place % 2 == 1;
      const Point normal = axis_direction(axis, upper ? 1 : -1);
      const std::size_t found = innermost_side_facing(rounded(normal));
      if (found == sides_.size()) {
        sides_.push_back({snapped_plane(normal, precise(upper ? bounds.maxs : bounds.mins))});
        faces_.emplace_back();
      }
      std::swap(sides_[place], sides_[found]);
      std::swap(faces_[place], faces_[found]);
    }
  }

  /// A box is swept by pushing each plane out, which overshoots at a sharp edge unless a plane caps it.
  void add_edge_bevels(const Point& from, const Point& to) {
    const double size = length(from - to);
    if (size < shortest_bevelled_edge) return;
    const Point edge = snapped_to_axis((from - to) * (1 / size));
    if (is_axial(edge)) return;
    for (int turn = 0; turn < axial_sides && sides_.size() < limits::brush_sides; ++turn) {
      const Point normal = cross(edge, axis_direction(turn / 2, turn % 2 == 0 ? -1 : 1));
      const double sine = length(normal);
      if (sine < least_bevel_sine) continue;
      const Point unit = normal * (1 / sine);
      if (!caps_an_edge(unit, dot(unit, from))) continue;
      const Plane bevel = snapped_plane(unit, from);
      if (!has_plane(sides_, bevel)) sides_.push_back({bevel});
    }
  }

  /// Whether the whole brush is behind the plane, and no face lies in it.
  [[nodiscard]] bool caps_an_edge(const Point& normal, double dist) const {
    for (const Face& face : faces_) {
      bool reaches_behind = face.empty();
      for (const Point& corner : face) {
        const double height = dot(normal, corner) - dist;
        if (height > bevel_slack) return false;
        if (height <= -bevel_slack) reaches_behind = true;
      }
      if (!reaches_behind) return false;
    }
    return true;
  }

  std::vector<BrushSide> sides_;
  std::vector<Face> faces_;  ///< One per side, up to the edge bevels.
};

}  // namespace

std::optional<Plane> plane_through(const std::array<Vec3, 3>& points) {
  const Point first = precise(points[0]);
  const Point normal = cross(precise(points[2]) - first, precise(points[1]) - first);
  const double size = length(normal);
  if (size == 0) return {};
  return snapped_plane(normal * (1 / size), first);
}

std::optional<BrushShape> shape_brush(const std::vector<BrushSide>& drawn, Vec3 origin) {
  std::vector<BrushSide> sides;
  for (BrushSide side : drawn) {
    const Point normal = precise(side.plane.normal);
    if (origin != Vec3{}) side.plane = snapped_plane(normal, normal * side.plane.dist - precise(origin));
    if (has_plane(sides, {-side.plane.normal, -side.plane.dist})) return {};
    if (!has_plane(sides, side.plane)) sides.push_back(side);
  }
  return BrushShaper(std::move(sides)).shape();
}

std::vector<Vec3> face_corners(std::span<const BrushSide> sides, std::size_t side) {
  std::vector<Vec3> corners;
  for (const Point& corner : face_on(sides, sides[side])) corners.push_back(rounded(corner));
  return corners;
}

}  // namespace gentity
