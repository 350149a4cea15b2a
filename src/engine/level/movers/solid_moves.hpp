// The moves that solids have made in the frame that is running. Missiles are in no spatial index, so a mover cannot
// look for them; it notes its move here, and each missile looks for the moves that crossed it.
#pragma once

#include <optional>
#include <vector>

#include "engine/collision/box_index.hpp"
#include "gentity/level.hpp"

namespace gentity {

struct SolidPose {
  Vec3 origin;
  Vec3 angles;

  friend bool operator==(const SolidPose&, const SolidPose&) = default;
};

inline SolidPose pose_of(const SharedState& shared) { return {shared.origin, shared.angles}; }

struct SolidMove {
  Entity solid;
  SolidPose from;
  SharedState after;

  [[nodiscard]] SharedState before() const;
  /// Where a box at `origin` would now be, had its middle been fixed to the solid.
  [[nodiscard]] Vec3 carried(Vec3 origin, const Bounds& box) const;
};

class SolidMoves {
 public:
  /// In a level without missiles, no move is recorded.
  explicit SolidMoves(bool has_missiles) : has_missiles_(has_missiles) {}

  /// Records that a linked solid has moved from `from` to where it is, and wakes the missiles that rest on the way.
  void add(Level& level, Entity solid, const SolidPose& from) {
    if (has_missiles_) record(level, solid, from);
  }

  /// Drops all but the first `count` moves, because the later ones have been undone.
  void keep_first(std::size_t count);

  [[nodiscard]] bool empty() const { return moves_.empty(); }
  [[nodiscard]] std::size_t size() const { return moves_.size(); }
  /// The highest slot of a solid that has moved.
  [[nodiscard]] std::uint32_t last_slot() const { return last_slot_; }
  /// The moves that came near an entity since it was last linked, in the order in which they were made.
  [[nodiscard]] std::vector<const SolidMove*> near(const SharedState& entity) const;

 private:
  void record(Level& level, Entity solid, const SolidPose& from);
  /// Puts the remaining moves in the index, once searches have spent as long in scanning them as that takes.
  void index_if_it_pays() const;

  bool has_missiles_;
  std::uint32_t last_slot_ = 0;
  std::vector<SolidMove> moves_;
  std::vector<Bounds> swept_;  ///< The space that each move passed through.
  Bounds world_bounds_;

  // The first `indexed_` moves are in the index, by their position. The rest are scanned.
  mutable std::optional<BoxIndex> index_;
  mutable std::size_t indexed_ = 0;
  mutable std::size_t scanned_ = 0;  ///< How many boxes searches have scanned since the index last grew.
};

}  // namespace gentity
