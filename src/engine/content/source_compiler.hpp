// Does to a source what the map compiler would, as far as a server can tell: no tree, visibility or light.
#pragma once

#include <set>
#include <span>

#include "engine/content/guesses.hpp"
#include "engine/content/map_source.hpp"
#include "engine/content/material.hpp"

namespace gentity {

struct CompiledSource {
  Geometry geometry;
  std::vector<MapEntity> entities;
  CollisionGuesses guesses;
};

/// `materials` has one entry for each of the source's shaders. The material of a shader in `guessed_shaders` is a
/// guess.
CompiledSource compile_source(MapSource source, std::span<const Material> materials, WarningList& warnings,
                              const std::set<std::string>& guessed_shaders = {});

}  // namespace gentity
