#include "tools/playtest/contours.hpp"

#include <algorithm>

namespace gentity::playtest {
namespace {

/// In steps of the grid; z is 0.
using Ring = std::vector<Vec3>;

/// East, north, west and south.
constexpr std::array<std::array<int, 2>, 4> compass{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// A value that reaches the level, and the direction of a neighbour that does not.
struct Crossing {
  int column = 0;
  int row = 0;
  std::size_t direction = 0;

  bool operator==(const Crossing&) const = default;
};

class ContourTracer {
 public:
  ContourTracer(const Grid& grid, float level, bool interpolates)
      : grid_(grid), level_(level), interpolates_(interpolates), visited_(grid.values.size()) {}

  /// Every ring has a crossing to the west, so those are enough to start from.
  std::vector<Ring> rings() {
    std::vector<Ring> all;
    for (int row = 1; row + 1 < grid_.height; ++row) {
      for (int column = 1; column + 1 < grid_.width; ++column) {
        if (!is_inside(column, row) || is_inside(column - 1, row) || visited_[grid_.index(column, row)]) continue;
        all.push_back(follow({column, row, west}));
      }
    }
    return all;
  }

 private:
  static constexpr std::size_t west = 2;

  [[nodiscard]] bool is_inside(int column, int row) const {
    return column > 0 && row > 0 && column + 1 < grid_.width && row + 1 < grid_.height &&
           grid_.at(column, row) >= level_;
  }

  Ring follow(Crossing start) {
    Ring ring;
    Crossing at = start;
    do {
      if (at.direction == west) visited_[grid_.index(at.column, at.row)] = true;
      ring.push_back(point_on(at));
      at = next(at);
    } while (at != start);
    return ring;
  }

  /// Goes round with the inside on the left.
  [[nodiscard]] Crossing next(Crossing at) const {
    const std::size_t ahead = (at.direction + 1) % 4;
    const int column = at.column + compass.at(ahead)[0];
    const int row = at.row + compass.at(ahead)[1];
    if (!is_inside(column, row)) return {at.column, at.row, ahead};
    const auto [out_x, out_y] = compass.at(at.direction);
    if (!is_inside(column + out_x, row + out_y)) return {column, row, at.direction};
    return {column + out_x, row + out_y, (at.direction + 3) % 4};
  }

  [[nodiscard]] Vec3 point_on(Crossing at) const {
    const auto [x, y] = compass.at(at.direction);
    const float inside = grid_.at(at.column, at.row);
    const float outside = grid_.at(at.column + x, at.row + y);
    const float share = interpolates_ && outside < level_ ? (inside - level_) / (inside - outside) : 0.5F;
    return {static_cast<float>(at.column) + static_cast<float>(x) * share,
            static_cast<float>(at.row) + static_cast<float>(y) * share, 0};
  }

  const Grid& grid_;
  float level_;
  bool interpolates_;
  std::vector<bool> visited_;
};

float area_inside(const Ring& ring) {
  float twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]).z;
  return std::fabs(twice) / 2;
}

float distance_from_segment(Vec3 point, Vec3 from, Vec3 to) {
  const Vec3 along = to - from;
  const float share = along == Vec3{} ? 0 : std::clamp(dot(point - from, along) / dot(along, along), 0.0F, 1.0F);
  return length(point - (from + along * share));
}

/// The method of Douglas and Peucker.
Ring simplified(const Ring& ring, float tolerance) {
  std::vector<bool> kept(ring.size());
  kept[0] = true;
  std::vector<std::pair<std::size_t, std::size_t>> pending{{0, ring.size()}};
  while (!pending.empty()) {
    const auto [first, last] = pending.back();
    pending.pop_back();
    float farthest = tolerance;
    std::size_t corner = first;
    for (std::size_t i = first + 1; i < last; ++i) {
      const float distance = distance_from_segment(ring[i], ring[first], ring[last % ring.size()]);
      if (distance > farthest) std::tie(farthest, corner) = std::pair(distance, i);
    }
    if (corner == first) continue;
    kept[corner] = true;
    pending.insert(pending.end(), {{first, corner}, {corner, last}});
  }
  Ring fewer;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (kept[i]) fewer.push_back(ring[i]);
  }
  return fewer;
}

}  // namespace

Grid::Grid(float first_x, float first_y, float spacing, int columns, int rows, float value)
    : left(first_x),
      bottom(first_y),
      step(spacing),
      width(columns),
      height(rows),
      values(static_cast<std::size_t>(columns) * rows, value) {}

std::vector<Outline> outlines_at(const Grid& grid, float level, const ContourOptions& options) {
  std::vector<Outline> outlines;
  for (const Ring& ring : ContourTracer(grid, level, options.interpolates).rings()) {
    if (area_inside(ring) < options.least_area) continue;
    const Ring corners = simplified(ring, options.tolerance);
    if (corners.size() < 3) continue;
    Outline& outline = outlines.emplace_back();
    for (const Vec3 corner : corners) {
      const Point point = point_of(Vec3{grid.left, grid.bottom, 0} + corner * grid.step);
      outline.insert(outline.end(), {point[0], point[1]});
    }
  }
  return outlines;
}

}  // namespace gentity::playtest
