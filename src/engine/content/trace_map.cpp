#include "engine/content/trace_map.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/content/little_endian.hpp"
#include "engine/content/report.hpp"

namespace gentity {
namespace {

constexpr std::size_t tga_header_bytes = 18;
constexpr int cells_across = 256;
constexpr std::size_t cell_count = std::size_t{cells_across} * cells_across;
constexpr std::size_t cell_bytes = 4;  // The sky's height is the first.
constexpr float height_steps = 254;

/// The first cells hold whole numbers in place of heights.
enum ScaleCell : std::size_t {
  least_ground,
  greatest_ground,
  least_sky_ground,
  greatest_sky_ground,
  least_sky,
  greatest_sky,
  scale_cells
};

int cell_along(float position, float from, float to) {
  return std::clamp(to_int(std::nearbyint((position - from) / (to - from) * cells_across)), 0, cells_across - 1);
}

bool between(float value, float a, float b) { return value >= std::min(a, b) && value <= std::max(a, b); }

}  // namespace

TraceMap::TraceMap(std::string_view bytes, std::string_view file, Vec3 top_left, Vec3 bottom_right)
    : top_left_(top_left), bottom_right_(bottom_right) {
  if (bytes.size() < tga_header_bytes + cell_count * cell_bytes) {
    refuse(file, fmt::format("is cut short, or is not an uncompressed 32-bit image of {0} by {0}", cells_across));
  }
  if (top_left.x == bottom_right.x || top_left.y == bottom_right.y) {
    refuse(file, "covers nothing: the worldspawn's mapcoordsmins and mapcoordsmaxs span no area");
  }
  const std::string_view cells = bytes.substr(tga_header_bytes);
  const auto scale = [cells](ScaleCell cell) { return static_cast<float>(int32_at(cells, cell * cell_bytes)); };
  floor_ = scale(least_ground);
  const float lowest = scale(least_sky);
  const float span = scale(greatest_sky) - lowest;
  const float step = span == 0 ? 1 : span / height_steps;

  sky_.assign(cell_count, unknown_sky);
  for (std::size_t cell = scale_cells; cell < cell_count; ++cell) {
    const auto steps = static_cast<unsigned char>(cells[cell * cell_bytes]);
    if (steps != 0) sky_[cell] = lowest + static_cast<float>(steps) * step;
  }
}

float TraceMap::sky_height(Vec3 point) const {
  const int column = cell_along(point.x, top_left_.x, bottom_right_.x);
  const int row = cell_along(point.y, top_left_.y, bottom_right_.y);
  return sky_[(cells_across - 1 - row) * cells_across + column];
}

float TraceMap::floor() const { return floor_; }

bool TraceMap::covers(Vec3 point) const {
  return between(point.x, top_left_.x, bottom_right_.x) && between(point.y, top_left_.y, bottom_right_.y);
}

}  // namespace gentity
