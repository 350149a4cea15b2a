// The fixed geometry of a map, prepared for queries. Immutable, so any number of levels and threads can share one.
#pragma once

#include <cstdint>
#include <memory>

#include "collision/visibility.hpp"
#include "content/geometry.hpp"
#include "gentity/game_kind.hpp"
#include "gentity/trace.hpp"

namespace gentity {

/// Both give the same bits.
enum class Instructions : std::uint8_t { best_available, portable };

/// Where one of the map's models stands. A model that the map lacks is empty.
struct PlacedModel {
  int model = 0;
  Vec3 origin;
  Vec3 angles;
};

class World {
 public:
  /// Keeps no reference to the geometry.
  World(const Geometry& geometry, GameKind game, Instructions instructions = Instructions::best_available);
  ~World();

  /// Against model 0 only. A sweep with a number that is not finite, or beyond 1e32, is stuck where it starts.
  [[nodiscard]] Trace trace(const Sweep& sweep) const;
  /// Reports only the contents in `mask`. The fewer those are, the sooner it is done.
  [[nodiscard]] Contents point_contents(Vec3 point, Contents mask = mask::all) const;

  /// Against one inline model. The swept box turns with the model, the plane's distance is in the model's own space,
  /// and the entity is left null.
  [[nodiscard]] Trace trace(const Sweep& sweep, const PlacedModel& placed) const;
  [[nodiscard]] Contents point_contents(Vec3 point, const PlacedModel& placed) const;

  [[nodiscard]] int model_count() const;
  /// Grown by 1, as the engine hands them to the game.
  [[nodiscard]] Bounds model_bounds(int model) const;
  /// Those of all its brushes and patches together.
  [[nodiscard]] Contents model_contents(int model) const;

  [[nodiscard]] GameKind game() const;
  [[nodiscard]] const Visibility& visibility() const;

 private:
  struct Data;
  std::unique_ptr<const Data> data_;
};

}  // namespace gentity
