// Puts geometry that was just read to use.
#pragma once

#include "engine/content/geometry.hpp"
#include "gentity/game_kind.hpp"

namespace gentity::fuzz {

/// Checks what the readers promise, then prepares the geometry and asks every kind of query around its shapes.
void probe(const Geometry& geometry, GameKind game);

}  // namespace gentity::fuzz
