#include "engine/collision/patch_mesh.hpp"

#include <algorithm>

namespace gentity {
namespace {

/// The points at one position along the direction being refined.
using Line = std::vector<Vec3>;

constexpr float max_sag = 16;
constexpr std::size_t max_lines = 129;
// Well beyond the 1,024 facets that the engine accepts; it bounds the time that an absurd patch takes.
constexpr std::size_t max_points = 2500;

bool coincide(const Line& first, const Line& second) {
  return std::ranges::equal(first, second, [](Vec3 a, Vec3 b) {
    const Vec3 gap = abs(a - b);
    return gap.x <= patch_tolerance && gap.y <= patch_tolerance && gap.z <= patch_tolerance;
  });
}

Line halfway(const Line& first, const Line& second) {
  Line line(first.size());
  std::ranges::transform(first, second, line.begin(), [](Vec3 a, Vec3 b) { return (a + b) * 0.5F; });
  return line;
}

bool sags(const Line& from, const Line& control, const Line& to) {
  for (std::size_t i = 0; i < from.size(); ++i) {
    const Vec3 on_curve = ((from[i] + control[i]) * 0.5F + (control[i] + to[i]) * 0.5F) * 0.5F;
    if (length(on_curve - (from[i] + to[i]) * 0.5F) >= max_sag) return true;
  }
  return false;
}

/// Appends the ends of the chords that stand in for a curve. Each halving uses up one of `spare_lines`.
void flatten(const Line& from, const Line& control, const Line& to, std::size_t& spare_lines, std::vector<Line>& out) {
  if (spare_lines == 0 || !sags(from, control, to)) {
    if (!coincide(out.back(), to)) out.push_back(to);
    return;
  }
  --spare_lines;
  const Line early = halfway(from, control);
  const Line late = halfway(control, to);
  const Line middle = halfway(early, late);
  flatten(from, early, middle, spare_lines, out);
  flatten(middle, late, to, spare_lines, out);
}

std::vector<Line> flattened(const std::vector<Line>& lines) {
  const std::size_t limit = std::min(max_lines, max_points / lines.front().size());
  std::size_t spare_lines = limit - std::min(limit, lines.size() / 2 + 1);
  std::vector<Line> out{lines.front()};
  for (std::size_t i = 0; i + 2 < lines.size(); i += 2) flatten(lines[i], lines[i + 1], lines[i + 2], spare_lines, out);
  return out;
}

std::vector<Line> transposed(const std::vector<Line>& lines) {
  std::vector<Line> out(lines.front().size(), Line(lines.size()));
  for (std::size_t i = 0; i < lines.size(); ++i) {
    for (std::size_t j = 0; j < out.size(); ++j) out[j][i] = lines[i][j];
  }
  return out;
}

}  // namespace

PatchMesh make_mesh(const Patch& patch) {
  const auto is_valid = [](int size) { return size >= 3 && size % 2 == 1; };
  if (!is_valid(patch.width) || !is_valid(patch.height)) return {};
  if (patch.points.size() != static_cast<std::size_t>(patch.width) * patch.height) return {};

  std::vector<Line> columns(patch.width, Line(patch.height));
  for (std::size_t i = 0; i < patch.points.size(); ++i) columns[i % patch.width][i / patch.width] = patch.points[i];
  const std::vector<Line> rows = transposed(flattened(columns));
  return {.rows = flattened(rows),
          .rows_wrap = coincide(rows.front(), rows.back()),
          .columns_wrap = coincide(columns.front(), columns.back())};
}

}  // namespace gentity
