// The fixed geometry of a map, prepared for queries. Immutable, so any number of levels and threads can share one.
#pragma once

#include <cstdint>
#include <memory>

#include "content/geometry.hpp"
#include "gentity/game_kind.hpp"
#include "gentity/trace.hpp"

namespace gentity {

/// Both give the same bits.
enum class Instructions : std::uint8_t { best_available, portable };

class World {
 public:
  World(const Geometry& geometry, GameKind game, Instructions instructions = Instructions::best_available);
  ~World();

  /// Against model 0 only.
  [[nodiscard]] Trace trace(const Sweep& sweep) const;
  [[nodiscard]] Contents point_contents(Vec3 point) const;

  [[nodiscard]] int model_count() const;
  /// Grown by 1, as the engine hands them to the game.
  [[nodiscard]] Bounds model_bounds(int model) const;
};

}  // namespace gentity
