// Does to a source what the map compiler would, as far as a server can tell: no tree, visibility or light.
#pragma once

#include <span>

#include "content/map_source.hpp"
#include "content/material.hpp"

namespace gentity {

struct CompiledSource {
  Geometry geometry;
  std::vector<MapEntity> entities;
};

/// `materials` has one entry for each of the source's shaders.
CompiledSource compile_source(MapSource source, std::span<const Material> materials, Warnings& warnings);

}  // namespace gentity
