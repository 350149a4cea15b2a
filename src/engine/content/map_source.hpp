// A Radiant `.map` file as it was drawn, before any compiling.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/content/geometry.hpp"
#include "engine/content/map_entity.hpp"
#include "engine/content/report.hpp"

namespace gentity {

struct DrawnSide {
  std::array<Vec3, 3> points;  ///< Clockwise, seen from outside.
  std::uint32_t shader = 0;    ///< In `MapSource::shaders`.
};

struct DrawnBrush {
  std::vector<DrawnSide> sides;
  int line = 0;
};

struct DrawnPatch {
  Patch grid;  ///< Its contents and flags are not set yet.
  std::uint32_t shader = 0;
};

struct DrawnEntity {
  MapEntity keys;
  std::vector<DrawnBrush> brushes;
  std::vector<DrawnPatch> patches;
};

struct ShaderUse {
  std::string name;  ///< A `shader_key`, with its "textures/".
  int first_line = 0;
};

struct MapSource {
  std::string file;
  std::vector<DrawnEntity> entities;  ///< The first is the worldspawn.
  std::vector<ShaderUse> shaders;     ///< In order of first use.
};

/// Reads classic, brush-primitive and Valve 220 brushes, and patches. Throws `InputError`.
MapSource parse_map_source(std::string_view text, std::string_view file, WarningList& warnings);

}  // namespace gentity
