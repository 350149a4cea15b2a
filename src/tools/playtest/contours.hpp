// Turns a grid of values into the outlines of where they reach a level, by marching squares.
#pragma once

#include "tools/playtest/results.hpp"

namespace gentity::playtest {

/// Values over a part of the map, seen from above.
struct Grid {
  Grid(float first_x, float first_y, float spacing, int columns, int rows, float value);

  [[nodiscard]] float& at(int column, int row) { return values[index(column, row)]; }
  [[nodiscard]] float at(int column, int row) const { return values[index(column, row)]; }
  [[nodiscard]] std::size_t index(int column, int row) const { return static_cast<std::size_t>(row) * width + column; }

  float left;  ///< This and `bottom` are where the first value lies, in units.
  float bottom;
  float step;
  int width;
  int height;
  std::vector<float> values;
};

struct ContourOptions {
  bool interpolates = true;  ///< For a smooth field. Otherwise an outline runs midway between two values.
  float tolerance = 0.2F;    ///< How far an outline may stray in order to have fewer corners, in steps.
  float least_area = 0;      ///< Smaller islands and holes are left out; in square steps.
};

/// The values on the grid's border count as below every level.
std::vector<Outline> outlines_at(const Grid& grid, float level, const ContourOptions& options);

}  // namespace gentity::playtest
