// The fixed geometry of a map, prepared for queries. Immutable, so any number of levels and threads can share one.
#pragma once

#include <cstdint>
#include <memory>

#include "engine/collision/visibility.hpp"
#include "engine/content/geometry.hpp"
#include "gentity/game_kind.hpp"
#include "gentity/trace.hpp"

namespace gentity {

/// Which instructions the searches use. Both choices give bit-identical results.
enum class InstructionSet : std::uint8_t { best_available, portable };

/// Where one of the map's models stands. A model that the map lacks is empty.
struct PlacedModel {
  int model = 0;
  Vec3 origin;
  Vec3 angles;
};

class CollisionWorld {
 public:
  /// Keeps no reference to the geometry.
  CollisionWorld(const Geometry& geometry, GameKind game, InstructionSet instructions = InstructionSet::best_available);
  ~CollisionWorld();

  /// Traces against model 0 only. A sweep with a number that is not finite, or beyond 1e32, is stuck where it starts.
  [[nodiscard]] Trace trace(const Sweep& sweep) const;
  /// Reports only the contents in `mask`. A smaller mask makes the query faster.
  [[nodiscard]] Contents point_contents(Vec3 point, Contents mask = mask::all) const;

  /// Traces against one inline model. The swept box turns with the model, the plane's distance is in the model's own
  /// space, and the entity is left null.
  [[nodiscard]] Trace trace(const Sweep& sweep, const PlacedModel& placed) const;
  [[nodiscard]] Contents point_contents(Vec3 point, const PlacedModel& placed) const;

  [[nodiscard]] int model_count() const;
  /// A model's bounds grown by 1, as the engine hands them to the game.
  [[nodiscard]] Bounds model_bounds(int model) const;
  /// The contents of all the model's brushes and patches together.
  [[nodiscard]] Contents model_contents(int model) const;

  [[nodiscard]] GameKind game() const;
  [[nodiscard]] const Visibility& visibility() const;

 private:
  struct Data;
  std::unique_ptr<const Data> data_;
};

}  // namespace gentity
