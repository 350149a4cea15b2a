// The world as a client collides with it: the map, and the solid entities of a snapshot.
#pragma once

#include <span>
#include <vector>

#include "engine/collision/space.hpp"
#include "gentity/time.hpp"
#include "net/et/states.hpp"

namespace gentity::net::et {

class SnapshotSolids {
 public:
  /// The world must outlive this. Its inline models are numbered below `model_count`.
  SnapshotSolids(const CollisionWorld& world, int model_count) : space_(world), model_count_(model_count) {}

  /// Replaces the entities. Each has its number as its slot.
  void set(std::span<const WireEntity> entities, Time moment);
  [[nodiscard]] const CollisionSpace& space() const { return space_; }

  [[nodiscard]] static Entity handle_of(std::uint32_t number) { return {number, 1}; }

 private:
  CollisionSpace space_;
  int model_count_;
  std::vector<std::pair<Entity, SharedState>> solids_;  ///< The space points into it.
};

}  // namespace gentity::net::et
